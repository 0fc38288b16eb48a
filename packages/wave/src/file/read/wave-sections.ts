import type { EvalTarget, WaveDocument } from "../document.ts";
import { fault, type Line, quoted } from "../fault.ts";
import { bare, bulletOn, bulletsOf, commaList, fieldOn, idOn, pipedFields } from "./bullets.ts";

const EVAL_KEYS = ["id", "selection", "benchmark-family", "benchmarks", "objective", "threshold"];

export function environmentOn(line: Line): WaveDocument["environments"][number] {
  const { key, value } = fieldOn(line, "<id>: <kind> [default] [(notes)]");
  const [kind = "", ...rest] = (value.split("(")[0] ?? "")
    .replace(/[`[\],]/g, " ")
    .trim()
    .split(/\s+/);
  return {
    id: idOn(line, key, "an environment"),
    kind: idOn(line, kind, "a kind of environment"),
    isDefault: rest.some((word) => word.toLowerCase() === "default") || /\(default\)/i.test(value),
    at: line,
  };
}

export function promotionOn(line: Line): WaveDocument["promotions"][number] {
  const { key, value } = fieldOn(line, "<component>: <level>");
  return { id: idOn(line, key, "a component"), level: bare(value).toLowerCase(), at: line };
}

export function dependencyOn(line: Line): WaveDocument["dependsOn"][number] {
  if (/\.(?:md|json)$/i.test(bare(line.text))) return { where: bare(line.text).replaceAll("\\", "/"), at: line };
  const { key, value } = fieldOn(line, "<lane>: <wave number>");
  const [, number] = /^(?:wave[- ]?)?(\d{1,9})$/i.exec(value) ?? [];
  if (number === undefined) throw fault(line, `${quoted(value)} is not a wave's number; write "${key}: 2", for one`);
  return { where: key.replaceAll("\\", "/"), wave: Number(number), at: line };
}

/** A target's bullet is long, so it may be wrapped onto indented lines. */
export function readEvalTargets(lines: readonly Line[]): EvalTarget[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (last?.text && bulletOn(line) === undefined && /^[\s|]/.test(line.text)) last.text += ` ${line.text.trim()}`;
    else joined.push({ ...line });
  }
  return bulletsOf(joined).map(evalTargetOn);
}

function evalTargetOn(at: Line): EvalTarget {
  const fields = pipedFields(at, EVAL_KEYS, "an eval target");
  const needed = (key: string) => {
    const value = fields[key];
    if (value === undefined) throw fault(at, `this eval target has no ${key}; add "| ${key}: ..."`);
    return value;
  };
  const id = idOn(at, needed("id"), "an eval target");
  const way = needed("selection").toLowerCase();
  if (way !== "pinned" && way !== "delegated")
    throw fault(at, `selection cannot be ${quoted(way)}; use pinned or delegated`);
  const selection =
    way === "pinned"
      ? { pinned: [...new Set(commaList(needed("benchmarks")).map((name) => idOn(at, name, "a benchmark")))] }
      : { family: idOn(at, needed("benchmark-family"), "a benchmark family") };
  if (selection.pinned?.length === 0) throw fault(at, `${id} is pinned to no benchmark; name one`);
  return { id, selection, objective: needed("objective"), threshold: needed("threshold"), at };
}
