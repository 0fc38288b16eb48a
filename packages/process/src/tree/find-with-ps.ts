import { execaSync } from "execa";
import { MARKS_VARIABLE } from "./marks.ts";
import { type FoundProcess, hasMark, type Selector } from "./selector.ts";

const MARKS_IN_ROW = new RegExp(` ${MARKS_VARIABLE}=([\\d:]+)`);

/** The live processes that match, on macOS. Best effort: `ps` cannot show every environment. */
export function findWithPs(selector: Selector): FoundProcess[] {
  const { stdout } = execaSync("/bin/ps", ["-axEww", "-o", "pid=,pgid=,stat=,command="], {
    reject: false,
    maxBuffer: 2 ** 27,
  });
  return selectRows(stdout ?? "", selector);
}

export function selectRows(table: string, selector: Selector): FoundProcess[] {
  return table.split("\n").flatMap((row) => {
    const [, pid, group] = /^\s*(\d+)\s+(\d+)\s+[^Z\s]/.exec(row) ?? [];
    if (!pid) return [];
    const selected = Number(group) === selector.group || hasMark(MARKS_IN_ROW.exec(row)?.[1], selector);
    return selected ? [{ pid: Number(pid), group: Number(group) }] : [];
  });
}
