import { variableIn } from "@twokey/core/internal";
import { type Fault, Refusal } from "../fault.ts";
import { misshapen } from "../fields.ts";
import { compileShell, type Fill } from "../shell/quote.ts";
import { CLOSE, fillProse, hasSlot, type Lookup, loneSlot, OPEN } from "../slots.ts";
import { canBePlain, type Mapping, type Scalar, type Tree } from "../tree.ts";
import { type Block, type Fence, isShell, isUntagged, type TaskFile } from "./markdown.ts";

/** A `TASK.md` with its values filled in. */
export interface Rendered {
  front: Mapping;
  body: string;
  bodyLine: number;
  /** Its shell fences, joined. */
  script?: string;
  hasUntaggedFence?: boolean;
}

export type Render = (lookup: Lookup, vars: Readonly<Record<string, string>>, faults: Fault[]) => Rendered;

/** Gives one tree for each value of a list that is a whole item, and otherwise one. */
type FillTree = (lookup: Lookup, faults: Fault[]) => Tree[];

const COMMAND = /^(?:checks|tests|needs|converge(?:\.(?:halt_when|wave_check|halt))?|stub)(?:\.(?:cmd|run|cleanup))?$/;
const PATH_VARIABLE = /\$(?:\{(?:TWOKEY|CONVERGE)_VAR_(\w+)\}|(?:TWOKEY|CONVERGE)_VAR_(\w+))/g;

/** Settles once how each slot is to be filled. It is the one renderer, of every field and of the body. */
export function compileTask({ front, blocks, bodyLine }: TaskFile): Render {
  const fillFront = compileTree(front, "");
  let isInDoubt = false;
  const parts = blocks.map((block): { fill: Fill; fence?: Fence } => {
    if (typeof block === "string" || !/^(?:bash|sh|shell|zsh)$/i.test(block.language))
      return { fill: compileText(block) };
    const { fill, isSound } = compileShell(block.lines.join("\n"), isInDoubt);
    isInDoubt ||= !isSound && front.fields.has("passthrough");
    return { fill, fence: block };
  });
  return (values, vars, faults) => {
    const lookup: Lookup = (name) => (name.startsWith("$") ? variable(vars, name.slice(1)) : values(name));
    const scripts: string[] = [];
    const texts = parts.map(({ fill, fence }) => {
      const text = fill(lookup, faults);
      if (fence && isShell(fence.language)) scripts.push(text);
      return fence ? fenced(fence, text, lookup) : text;
    });
    const [filled = front] = fillFront?.(lookup, faults) ?? [];
    const script = scripts.length > 0 ? scripts.join("\n") : undefined;
    return {
      front: filled as Mapping,
      body: texts.join("\n"),
      bodyLine,
      script,
      hasUntaggedFence: blocks.some(isUntagged),
    };
  };
}

function variable(vars: Readonly<Record<string, string>>, name: string): string {
  const value = variableIn(vars, name);
  if (value !== undefined) return value;
  const message = `a path uses the variable ${name}, which the task does not have`;
  throw new Refusal({ code: "missing-vars", message, fix: `add ${name.toLowerCase()} under vars in its TASK.md` });
}

function compileText(block: Block): Fill {
  if (typeof block !== "string") {
    const lines = block.lines.map(compileText);
    return (lookup, faults) => fenced(block, lines.map((fill) => fill(lookup, faults)).join("\n"), lookup);
  }
  if (!hasSlot(block)) return () => block;
  // A value must not open or close a fence, since what is in one may be run.
  return (lookup) => fillProse(block, lookup).replace(/^([ \t]*)(?=```|~~~)/gm, "$1\\");
}

function fenced({ opening, closing, indent, language, lines }: Fence, text: string, lookup: Lookup): string {
  const inert: Lookup = (name) => String(lookup(name) ?? "").replace(/[^\w./+-]/g, "");
  // The content was not quoted for a shell, so a value may not make it a script.
  const isPromoted = hasSlot(language) && /sh/i.test(fillProse(language, inert)) && lines.some(hasSlot);
  const first = fillProse(isPromoted ? opening.replace(language, "text") : opening, inert);
  const content = lines.length === 0 ? [] : [indent + text.replaceAll("\n", `\n${indent}`)];
  return [first, ...content, ...(closing === undefined ? [] : [closing])].join("\n");
}

/** Undefined for a tree that has nothing to fill in. `keys` leads to it, without the indexes of lists. */
function compileTree(tree: Tree, keys: string, isItem = false): FillTree | undefined {
  if (tree.kind === "scalar") return compileScalar(tree, keys, isItem);
  if (tree.kind === "list") {
    const fills = tree.items.map((item) => compileTree(item, keys, true));
    if (!fills.some(Boolean)) return undefined;
    return (lookup, faults) => [
      { ...tree, items: tree.items.flatMap((item, index) => fills[index]?.(lookup, faults) ?? item) },
    ];
  }
  const fills = [...tree.fields].flatMap(([key, value]) => {
    if (hasSlot(key)) throw misshapen(value, "a placeholder stands in a key", "keep placeholders to values");
    const fill = compileTree(value, keys === "" ? key : `${keys}.${key}`);
    return fill ? [{ key, fill }] : [];
  });
  if (fills.length === 0) return undefined;
  return (lookup, faults) => {
    const fields = new Map(tree.fields);
    for (const { key, fill } of fills) fields.set(key, fill(lookup, faults)[0] as Tree);
    return [{ ...tree, fields }];
  };
}

function compileScalar(tree: Scalar, keys: string, isItem: boolean): FillTree | undefined {
  const isPath = keys === "inputs" || keys === "outputs";
  const own = isPath ? tree.text.replace(PATH_VARIABLE, `${OPEN}$$$1$2${CLOSE}`) : tree.text;
  if (!hasSlot(own)) return undefined;
  if (keys === "mode" || keys === "passthrough")
    throw misshapen(tree, `${keys} cannot be a placeholder`, "write one template for each way of running");
  const filled = (text: string): Scalar => ({ ...tree, text, own, isPlain: tree.isPlain && canBePlain(text) });
  if (COMMAND.test(keys)) {
    const { fill } = compileShell(own);
    return (lookup, faults) => [filled(fill(lookup, faults))];
  }
  const name = isItem || isPath || /^(?:depends_on$|spawns\.(?:vars|params)\.)/.test(keys) ? loneSlot(own) : undefined;
  return (lookup) => {
    const value = name === undefined ? fillProse(own, lookup) : (lookup(name) ?? []);
    if (typeof value === "string") return [filled(value)];
    return isItem ? value.map(filled) : [{ kind: "list", items: value.map(filled), line: tree.line }];
  };
}
