import type { JSX } from "preact";
import type { Fact, Sheet } from "../../server/sheet.ts";
import { Fold, useFirst } from "../parts/layout.tsx";
import { CodeLines } from "./code-lines.tsx";

const OPEN_FILES = 3;

export function SheetView({ sheet }: { sheet: Sheet }): JSX.Element {
  const [tasks, more] = useFirst(sheet.tasks, 50);
  return (
    <>
      <Facts facts={sheet.facts} />
      {tasks.map(({ id, goal, facts }) => (
        <section key={id} class="sheet-task">
          <h3>{id}</h3>
          <Facts facts={[{ label: "Goal", lines: [goal], isCode: false }, ...facts]} />
        </section>
      ))}
      {more}
      {sheet.files.map(({ path, content }, index) => (
        <Fold key={path} summary={<code>{path}</code>} isOpen={index < OPEN_FILES}>
          <CodeLines
            path={path}
            lines={content
              .trimEnd()
              .split("\n")
              .map((text, at) => ({ text, after: at + 1 }))}
          />
        </Fold>
      ))}
    </>
  );
}

function Facts({ facts }: { facts: Fact[] }): JSX.Element | null {
  if (facts.length === 0) return null;
  return (
    <dl class="facts">
      {facts.map(({ label, lines, isCode }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{lines.map((line) => (isCode ? <code>{line}</code> : <p>{line}</p>))}</dd>
        </div>
      ))}
    </dl>
  );
}
