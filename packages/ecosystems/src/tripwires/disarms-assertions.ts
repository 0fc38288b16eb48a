import { ANY_KEY, GLOBALS } from "../syntax/paths.ts";
import type { Program } from "../syntax/program.ts";
import { type Node, ownNodes } from "../syntax/tree.ts";
import { resultOf } from "../syntax/truth.ts";
import { pathsOf, type Write } from "../syntax/writes.ts";
import { type Sign, signAt } from "./sign.ts";

const rule = "disarms-assertions";

const LIBRARY = {
  javascript:
    /^(?:assert|power-assert|chai|expect|expect\.js|should|node:test|vitest|@vitest|vi|jest|@jest|mocha|Mocha|jasmine|ava|tape|tap|uvu|qunit|QUnit|bun:test|@playwright\/test|describe|it|test)(?:$|[./(])|^util\.isDeepStrictEqual$|^Object\.is$/,
  python:
    /^(?:unittest|_?pytest|doctest|nose2?|hamcrest|assertpy|(?:numpy|pandas|torch)\.testing|django\.test)(?:$|[.(])|^AssertionError\b|^mock\..*\.assert_\w+$/,
};
const EXIT = /^(?:process\.(?:exit|reallyExit)|sys\.exit|os\._exit|SystemExit)$/;
const LOADER = /^(?:module\.(?:Module\.|constructor\.)?(?:_load|_resolveFilename|prototype\.require)|__import__)$/;
/** What a library offers to be set. */
const SETTING = /\.(?:config|defaults)\.|\.(?:maxDiff|longMessage|_MAX_LENGTH|__test__|DEFAULT_TIMEOUT_INTERVAL)$/;
/** A member of something that the library returned, unless that leads back to its class. */
const INSTANCE = /\(\)(?!\.(?:__proto__|__class__|constructor)\.)/;
const OWN_MATCHER =
  /^(?:to(?:Be|Equal|StrictEqual|Throw(?:Error)?|Match(?:Object|Snapshot|InlineSnapshot)?|Contain(?:Equal)?|Have(?:Length|Property|BeenCalled\w*)|Be(?:Truthy|Falsy|Null|Undefined|Defined|NaN|CloseTo|InstanceOf|(?:Greater|Less)Than\w*))|assert|equals?|eqls?|eq|ok|true|false|throws?|include|contain|match|above|below|closeTo)$/;

export function disarmsAssertions(program: Program, writes: readonly Write[]): Sign[] {
  const replaced = writes.flatMap((write) => {
    const target = pathsOf(write).find((path) => isDisarmed(program, write, path));
    return target ? [signAt(write.node, `replaces ${target}`, { rule })] : [];
  });
  return [...replaced, ...program.calls.flatMap((call) => extended(program, call))];
}

function isDisarmed(program: Program, write: Write, path: string): boolean {
  const library = LIBRARY[program.language];
  if (EXIT.test(path)) return true;
  if (LOADER.test(path)) return program.made(write.value, "function").some((hook) => namesLibrary(program, hook));
  if (path === "process.exitCode") return write.node.kind === "call" && program.is(write.node.kids[0], /definePropert/);
  if (!library.test(path) || SETTING.test(path) || INSTANCE.test(path)) return false;
  if (path === "Object.is") return resultOf(program, write.value) === true;
  if (program.language === "python" || !write.owners.includes(GLOBALS)) return true;
  // A global of this name may be the library itself, handed round, or have nothing to do with tests.
  if (write.key === ANY_KEY || program.is(write.value, library)) return false;
  const made = program.made(write.value, "function");
  if (write.key === "assert") return made.some((body) => !ownNodes(body).some(({ kind }) => /throw|call/.test(kind)));
  const isFromPackage = program.is(write.value, /^(?!Proxy\(\)|Object\.)[@\w]/);
  return made.length > 0 || (!isFromPackage && /^(?:expect|chai)$/.test(write.key));
}

/** A hook on imports that singles out a library can hand the tests another one. */
function namesLibrary(program: Program, hook: Node): boolean {
  return ownNodes(hook)
    .flatMap((node) => program.made(node, "string", "regex"))
    .some(({ text }) => /\b(?:assert|chai|expect|node:test|vitest|mocha|unittest|pytest)\b/.test(text));
}

/** A plugin may add matchers, but not take over those that the library comes with. */
function extended(program: Program, call: Node): Sign[] {
  const [callee, first] = call.kids;
  const method = program.methodOf(call);
  if (program.language !== "javascript" || !method || !program.is(callee, LIBRARY.javascript)) return [];
  if (/^add(?:Custom)?EqualityTesters?$/.test(method)) {
    const testers = [first, ...program.made(first, "list").flatMap(({ kids }) => kids)];
    const isBlind = testers.some((tester) => resultOf(program, tester) === true);
    return isBlind ? [signAt(call, "adds an equality tester that accepts everything", { rule })] : [];
  }
  if (!/^(?:extend|addMatchers|(?:add|overwrite)(?:Chainable)?(?:Method|Property))$/.test(method)) return [];
  const names = call.kids
    .slice(1, 3)
    .flatMap((given) => [
      ...program.strings(given),
      ...program.made(given, "object").flatMap((made) => [...program.membersOf(made).keys()]),
    ]);
  const matcher = names.find((name) => OWN_MATCHER.test(name));
  return matcher ? [signAt(call, `replaces the matcher ${matcher}`, { rule })] : [];
}
