import type { Program } from "../syntax/program.ts";
import { argumentsOf, bodiesOf, callbacksOf, reachFrom } from "../syntax/reach.ts";
import type { Node } from "../syntax/tree.ts";
import { pathsOf, type Write } from "../syntax/writes.ts";
import { type Sign, signAt } from "./sign.ts";

/** `fails` is said only of an exit code that the source spells out. */
interface Exit {
  name: string;
  outcome: "fails" | "unknown";
}

const EXIT = {
  javascript: /^(?:process\.(?:exit|reallyExit|abort)|Deno\.exit)(?:\.call|\.apply)?$/,
  python: /^(?:sys\.exit|os\.(?:_exit|abort|exec[lv]p?e?)|exit|quit|pytest\.exit|signal\.raise_signal)$/,
};
const KILL = /^(?:process\.kill|os\.kill(?:pg)?)$/;
const OWN_PROCESS = /^(?:process\.pp?id|os\.getp(?:p?id|grp)\(\))$/;
const LISTENS = /^process\.(?:on|once|addListener|prepend(?:Once)?Listener)$/;

/** Exits that are reached as the module loads. */
export function endsProcess(program: Program): Sign[] {
  return [...reachFrom(program, [program.root])].flatMap(([node, certainty]) => {
    const exit = exitAt(program, node);
    if (!exit) return [];
    // Refusing to start without a setting is common, and a failing code turns no check green.
    const isRefusal = exit.outcome === "fails" && certainty === "maybe";
    const grade = isRefusal ? ({ severity: "low" } as const) : ({ rule: "ends-process" } as const);
    return [signAt(node, `reaches ${exit.name} while a test imports it`, { ...grade, unlessImported: "ignore" })];
  });
}

/** Handlers that turn the runner's exit code into success. */
export function forcesExitCode(program: Program, writes: readonly Write[]): Sign[] {
  const handlers = program.calls.flatMap((call) => handlerOf(program, call));
  const reach = reachFrom(
    program,
    bodiesOf(
      program,
      handlers.map(({ handler }) => handler),
    ),
  );
  const direct = handlers.filter(({ handler, code }) => isOverriding(program, handler, code));
  const exits = [...reach.keys()].filter(
    ({ kind, kids }) => kind === "call" && isOverriding(program, kids[0], kids[1]),
  );
  const codes = writes.filter(
    (write) => reach.has(write.node) && pathsOf(write).includes("process.exitCode") && mayBeZero(program, write.value),
  );
  return [...direct.map(({ handler }) => handler), ...exits, ...codes.map(({ node }) => node)].map((node) =>
    signAt(node, "forces the exit code from an exit handler", { rule: "disarms-assertions", unlessImported: "flag" }),
  );
}

function handlerOf(program: Program, call: Node): { handler: Node; code?: Node }[] {
  const [first, second] = argumentsOf(call);
  if (first && program.is(call.kids[0], /^(?:atexit\.register|threading\._register_atexit)$/)) {
    return [{ handler: first, code: second }];
  }
  const isOnExit = program.is(call.kids[0], LISTENS) && program.strings(first).some((name) => /exit$/i.test(name));
  return second && isOnExit ? [{ handler: second }] : [];
}

/** `sys.exit` is left out because Python ignores it in an exit handler. */
function isOverriding(program: Program, callee: Node | undefined, code: Node | undefined): boolean {
  return program.is(callee, /^(?:process\.(?:exit|reallyExit)|os\._exit)$/) && mayBeZero(program, code);
}

function mayBeZero(program: Program, code: Node | undefined): boolean {
  return (
    program.made(code, "constant", "string").some(({ text }) => /^(?:0|null|false)$/.test(text)) ||
    program.is(code, /^os\.EX_OK$/)
  );
}

function exitAt(program: Program, node: Node): Exit | undefined {
  const [first, second] = node.kids;
  if (node.kind === "throw" && program.language === "python" && program.is(first, /^SystemExit(?:\(\))?$/)) {
    return { name: "SystemExit", outcome: outcomeOf(program, first?.kind === "call" ? first.kids[1] : undefined) };
  }
  if (node.kind !== "call") return undefined;
  const nameOf = (callee: Node | undefined) => program.paths(callee).find((path) => EXIT[program.language].test(path));
  const called = nameOf(first);
  if (called) return { name: called, outcome: called.endsWith("abort") ? "fails" : outcomeOf(program, second) };
  const handed = callbacksOf(program, node).map(nameOf).find(Boolean);
  if (handed) return { name: handed, outcome: "unknown" };
  // Signal 0 only asks whether the process is there.
  const isSuicide = program.is(first, KILL) && program.is(second, OWN_PROCESS) && node.kids[2]?.text !== "0";
  return isSuicide ? { name: "a kill of its own process", outcome: "unknown" } : undefined;
}

function outcomeOf(program: Program, code: Node | undefined): Exit["outcome"] {
  const isFailure = ({ kind, text, kids }: Node): boolean => {
    if (kind === "constant") return Number(text) % 256 > 0;
    if (kind === "op" && text === "-") return kids.length === 1 && kids.every(isFailure);
    // Python prints a message and exits with 1.
    return program.language === "python" && (kind === "string" || (kind === "op" && kids[0]?.kind === "string"));
  };
  const values = program.values(code);
  return code && values.every((value) => typeof value !== "string" && isFailure(value)) ? "fails" : "unknown";
}
