import type { WorktreeSummary } from "@twokey/wave/internal";
import type { JSX } from "preact";
import { usePolled } from "../hooks.ts";
import { Card, Empty, Sentence } from "../parts/layout.tsx";
import { Badge } from "../parts/status.tsx";
import { runLink } from "../route.ts";
import { plural } from "../words.ts";

export function Worktrees({ project }: { project: string }): JSX.Element {
  const { data, error } = usePolled<WorktreeSummary[]>("/worktrees", { everyMs: 5000 });
  const none =
    error?.message ?? "None. A run that is given a worktree works on its own branch, apart from your folder.";
  return (
    <Card title="Worktrees" aside={<small>{project}</small>}>
      {data?.map(({ name, branch, path, liveRun, unsaved, missing, ahead }) => (
        <div key={name} class="row">
          <span class="lines" title={path}>
            <b>{name}</b>
            <small>
              <code>{branch}</code> · {plural(ahead, "commit")} ahead
            </small>
          </span>
          {missing && <span class="badge bad">Folder missing</span>}
          {unsaved && <span class="badge idle">Unsaved work</span>}
          {liveRun && (
            <a href={runLink(liveRun)}>
              <Badge status="RUNNING" />
            </a>
          )}
        </div>
      ))}
      {(data ? data.length === 0 : error) && (
        <Empty>
          <Sentence text={none} />
        </Empty>
      )}
    </Card>
  );
}
