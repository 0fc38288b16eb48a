import type { Fact, Outline } from "@twokey/core/internal";
import type { JSX } from "preact";
import { Fold, useFirst } from "../parts/layout.tsx";
import { CodeLines } from "./code-lines.tsx";

const OPEN_FILES = 3;

export function OutlineView({ outline }: { outline: Outline }): JSX.Element {
  const [tasks, more] = useFirst(outline.tasks, 50);
  return (
    <>
      <Facts facts={outline.facts} />
      {tasks.map(({ id, goal, facts }) => (
        <section key={id} class="outline-task">
          <h3>{id}</h3>
          <Facts facts={[{ label: "Goal", lines: [{ text: goal }] }, ...facts]} />
        </section>
      ))}
      {more}
      {outline.files.map(({ path, content }, index) => (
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
      {facts.map(({ label, lines }) => (
        <div key={label}>
          <dt>{label.charAt(0).toUpperCase() + label.slice(1)}</dt>
          <dd>
            {lines.map(({ text, style, aside }) => (
              <>
                {style === "code" || style === "output" ? <code>{text}</code> : <p>{text}</p>}
                {aside && <small>({aside.text})</small>}
              </>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
