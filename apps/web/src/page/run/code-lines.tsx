import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { highlight } from "../parts/highlight.tsx";
import { useFirst } from "../parts/layout.tsx";

export interface CodeLine {
  text: string;
  kind?: "added" | "removed" | "hunk";
  /** Its number on each side of a change. */
  before?: number;
  after?: number;
}

const STEP = 400;
const SIGNS = { added: "+", removed: "−", hunk: "" };

export function CodeLines({ path, lines }: { path: string; lines: readonly CodeLine[] }): JSX.Element {
  const [shown, more] = useFirst(lines, STEP);
  const rows = useMemo(
    () =>
      shown.map(({ text, kind, before, after }) => (
        <div class={kind}>
          <i>{before}</i>
          <i>{after}</i>
          <i>{kind && SIGNS[kind]}</i>
          <span>{kind === "hunk" ? text : highlight(text, path)}</span>
        </div>
      )),
    [lines, shown.length, path],
  );
  return (
    <>
      <div class="code">{rows}</div>
      {more}
    </>
  );
}
