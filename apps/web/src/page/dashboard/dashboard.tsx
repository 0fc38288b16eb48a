import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Dashboard as Data, RunRow } from "../../server/dashboard.ts";
import { withQuery } from "../api.ts";
import { usePolled, useTitle } from "../hooks.ts";
import { Alert, Empty, Pending } from "../parts/layout.tsx";
import { Mark } from "../parts/status.tsx";
import { runLink } from "../route.ts";
import { capital, cost, plural, titleOf } from "../words.ts";
import { RunLine } from "./run-line.tsx";
import { Worktrees } from "./worktrees.tsx";

const GROUPS = ["all", "waiting", "running", "stopped", "done"] as const;
const STEP = 50;
const MOST = 1000;

const ASKS = {
  amendments: "Its changes to tests need your approval",
  commands: "Its author's commands need your approval",
  contract: "Its contract is ready to seal",
  plan: "Its plan is ready to seal",
};

let latest = "#/";

/** The list as it was last filtered. */
export const dashboardLink = (): string => latest;

export function Dashboard({ onStart }: { onStart(): void }): JSX.Element {
  const [query, setState] = useState(() => {
    const {
      show = "all",
      search = "",
      project = "",
    } = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
    return { show, search, project, limit: STEP };
  });
  // The filters are kept in the address, so that Back returns to them.
  const setQuery = (next: typeof query) => {
    const { show, search, project } = next;
    latest = withQuery("#/", { show, search, project });
    history.replaceState(null, "", latest);
    setState(next);
  };
  const { data, error } = usePolled<Data>(withQuery("/runs", query), { everyMs: 1500, keep: true });
  useTitle(data?.counts.waiting ? `(${data.counts.waiting}) twokey` : "twokey");
  if (!data) return <Pending error={error} />;
  const { counts, waiting, runs, matching } = data;
  if (counts.all === 0) return <Welcome project={data.project} onStart={onStart} />;
  const spent = cost(data.spend);
  const figures = [
    ["Running", counts.running, "now"],
    ["Need you", counts.waiting, "to answer or approve"],
    ["Done", counts.done, `of ${plural(counts.all, "run")}`],
    ["Spend", spent.amount, spent.detail],
  ];

  return (
    <>
      <Alert text={error?.message} />
      <h1>Runs</h1>
      <dl class="card figures">
        {figures.map(([label, value, detail]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <b>{value}</b> {detail}
            </dd>
          </div>
        ))}
      </dl>
      {waiting.length > 0 && (
        <section class="waiting" aria-label="Waiting for you">
          {waiting.map((run) => (
            <Waiting key={run.runId} run={run} />
          ))}
        </section>
      )}
      <section class="card" aria-label="Runs">
        <header>
          <div class="segments">
            {GROUPS.map((show) => (
              <button
                key={show}
                type="button"
                aria-pressed={query.show === show}
                onClick={() => setQuery({ ...query, show })}
              >
                {show === "waiting" ? "Need you" : capital(show)} <small>{counts[show]}</small>
              </button>
            ))}
          </div>
          {data.projects.length > 1 && (
            <select
              class="push"
              aria-label="Project"
              value={query.project}
              onChange={(event) => setQuery({ ...query, project: event.currentTarget.value })}
            >
              <option value="">All projects</option>
              {data.projects.map((folder) => (
                <option key={folder} value={folder}>
                  {folder.split("/").slice(-2).join("/")}
                </option>
              ))}
            </select>
          )}
          <input
            type="search"
            value={query.search}
            aria-label="Search runs"
            placeholder="Search goals, folders and ids"
            maxLength={200}
            onInput={(event) => setQuery({ ...query, search: event.currentTarget.value })}
          />
        </header>
        {runs.map((run) => (
          <RunLine key={run.runId} run={run} />
        ))}
        {runs.length === 0 && <Empty>No run matches.</Empty>}
        {matching > runs.length && runs.length >= MOST && <Empty>Search to find older runs.</Empty>}
        {matching > runs.length && runs.length < MOST && (
          <button type="button" class="more" onClick={() => setQuery({ ...query, limit: runs.length + STEP })}>
            Show more ({matching - runs.length} left)
          </button>
        )}
      </section>
      <Worktrees project={data.project} />
    </>
  );
}

function Waiting({ run }: { run: RunRow }): JSX.Element {
  const { kind = "note", text } = run.asks ?? {};
  const isQuestion = kind === "note";
  return (
    <a class="callout warn" href={runLink(run.runId)}>
      <Mark status="WAITING" />
      <span class="lines">
        <b>{titleOf(run)}</b>
        <small>{isQuestion ? `Asks: ${text}` : ASKS[kind]}</small>
      </span>
      <span class="button primary">{isQuestion ? "Answer" : "Review"}</span>
    </a>
  );
}

function Welcome({ project, onStart }: { project: string; onStart(): void }): JSX.Element {
  return (
    <section class="welcome">
      <img src="/page.svg" alt="" width="56" height="56" />
      <h1>No runs yet</h1>
      <p>
        Give an agent a goal. It is done when the checks pass in a clean room, and an independent reviewer has no veto.
      </p>
      <button type="button" class="primary" onClick={onStart}>
        Start a run in {project}
      </button>
      <p>Runs that you start in a terminal appear here too:</p>
      <pre class="command">twokey "fix the parser" --verify-cmd "npm test"</pre>
    </section>
  );
}
