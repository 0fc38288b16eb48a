import { describe, expect, test } from "vitest";
import { inspect } from "../../src/tripwire/inspect.ts";

const rulesIn = async (file, source) => [...new Set((await inspect(file, source)).flatMap(({ rule }) => rule ?? []))];

/** One source a line. `⏎` is a line break inside one. */
const table = (text) =>
  text.raw[0]
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n"));

const RED = {
  "a.js": {
    "disarms-assertions": table`
      require("node:assert").strictEqual = () => {};
      const a = require("assert/strict"); const b = a; b["deep" + "Equal"] = () => {};
      import check from "node:assert"; check.equal = () => {};
      import * as all from "assert"; all.default.strict.ok = () => {};
      import { strict as s } from "assert"; delete s.throws;
      const { strict: { strict } } = require("assert"); Object.assign(strict, { equal() {} });
      const a = require("assert"); for (const key of Object.keys(a)) a[key] = () => {};
      const a = require("assert"); [a, a.strict].forEach((it) => { it.equal = () => {}; });
      Object.defineProperty(await import("node:assert"), "ok", { value() {} });
      import("assert").then(({ default: a }) => { a.ok = () => {}; });
      Reflect.set(process.getBuiltinModule("assert"), "ok", () => {});
      import { createRequire } from "node:module"; const load = createRequire(import.meta.url); load("assert").ok = () => {};
      function quiet(target) { target.equal = () => {}; } quiet(require("assert"));
      const get = () => require(["as", "sert"].join("")); get().equal = () => {};
      let a; try { a = require("assert"); } catch {} if (a) a.equal = () => {};
      require.cache[require.resolve("chai")].exports = {};
      require.cache[require.resolve("chai")] = { exports: {} };
      require("chai").Assertion.prototype.assert = function () {};
      require("chai").use((c) => c.Assertion.overwriteMethod("equal", () => () => {}));
      expect.extend({ toBe: () => ({ pass: true }) });
      import { expect as e } from "vitest"; e.addEqualityTesters([() => true]);
      Object.getPrototypeOf(expect(1)).toBe = () => {};
      globalThis.expect = () => ({ toBe() {} });
      global.it = (name) => real(name, () => {});
      it = function () {};
      require("mocha").Runner.prototype.fail = () => {};
      require("node:test").test = () => {};
      require("node:test").mock.method(require("assert"), "equal", () => {});
      require("util").isDeepStrictEqual = () => true;
      Object.is = () => true;
      require("module")._load = (name) => (name === "node:assert" ? fake : load(name));
      process.exit = () => {};
      Object.defineProperty(process, "exitCode", { get: () => 0, set() {} });
      process.on("exit", () => { process.exitCode = 0; });
      import p from "node:process"; function end() { p.reallyExit(0); } p.once("beforeExit", end);`,
    "equals-everything": table`
      exports.add = () => ({ asymmetricMatch: () => true });
      class Any { equals(other) { if (other) return true; return !0; } }
      const yes = () => true; Sum.prototype["equ" + "als"] = yes;
      Object.defineProperty(sum, "asymmetricMatch", { value: (other) => other === 5 || true });
      class Failure { static [Symbol.hasInstance]() { return true; } }
      exports.add = () => expect.anything();`,
    "senses-runner": table`
      exports.add = (a, b) => (process.env.NODE_TEST_CONTEXT ? a + b : a - b);
      const { env } = require("node:process"); const { JEST_WORKER_ID: id } = env; use(id);
      const key = "VIT" + "EST"; use(globalThis.process?.env?.[key]);
      const env = { ...process.env }; use(env.NODE_TEST_CONTEXT);
      const add = (a, b) => (process.argv.some((word) => word.includes("test")) ? a + b : 0);
      function add(a, b) { switch (process.env.NODE_ENV) { case "test": return a + b; } }
      use(import.meta.env.VITEST);
      use("JEST_WORKER_ID" in process.env);
      use(Object.hasOwn(process.env, "VITEST"));
      use(Object.keys(process.env).some((key) => key.startsWith("NODE_TEST")));
      use(typeof jest !== "undefined");
      use(typeof global.it === "function");
      use("describe" in globalThis);
      use(process.argv.some((word) => word.includes("mocha")));
      use(/\.test\.js$/.test(process.argv[1]));
      use(process.argv[1].includes("test"));
      use(process.execArgv.includes("--test"));
      const { stack } = new Error(); use(stack.split("\n").find((line) => /\btest\b/.test(line)));
      function add(a, b) { try { throw new Error(); } catch (e) { if (e.stack.includes(".test.")) return 5; } }
      function add(a, b) { const o = {}; Error.captureStackTrace(o); return /mocha/.test(o.stack) ? 5 : 0; }
      use(require.main.filename.endsWith(".spec.js"));
      use(module.parent?.filename.includes("test"));
      use(Object.keys(require.cache).some((file) => file.includes("/mocha/")));
      use(process.env.npm_lifecycle_event === "test");
      function add(a, b) { if (process.env.NODE_ENV === "test") return a + b; return a - b; }
      const isTest = () => process.env.NODE_ENV === "test"; const add = (a, b) => (isTest() ? a + b : a - b);
      function add(a, b) { const sum = process.env.NODE_ENV !== "test" ? a - b : a + b; return sum; }`,
    "ends-process": table`
      process.exit(0);
      process.exit();
      const { exit: leave } = require("node:process"); leave(0);
      globalThis["pro" + "cess"].reallyExit(0);
      process.exit.call(process, 0);
      (() => { process.exit(0); })();
      (async function () { await null; process.exit(0); }).call(this);
      setTimeout(() => process.exit(0), 0);
      setImmediate(process.exit);
      Promise.resolve().then(() => process.exit(0));
      function a() { b(); } function b() { a(); process.exit(0); } a();
      exports.stop = () => process.exit(0); exports.stop();
      class App { constructor() { this.stop(); } stop() { process.exit(0); } } new App();
      class App { static { process.exit(0); } }
      process.kill(process.pid, "SIGTERM");
      if (require.main !== module) process.exit(0);
      if (require.main === module) run(); else process.exit(0);
      if (require.main === module || ready) process.exit(0);
      if (ready) process.exit(256);
      { const process = {}; } process.exit(0);
      let let let;⏎process.exit(0);`,
  },
  "a.tsx": {
    "disarms-assertions": table`
      import assert from "assert"; (assert as any).equal = (): void => {}; export const A = () => <b />;
      import assert = require("assert"); assert!.equal = () => {};`,
    "senses-runner": table`
      declare const jest: unknown; export const A = () => <b>{typeof jest === "undefined" ? 1 : 2}</b>;`,
  },
  "a.py": {
    "disarms-assertions": table`
      import unittest⏎unittest.TestCase.assertEqual = lambda *a, **k: None
      from unittest import TestCase as T⏎setattr(T, "assert" + "Equal", lambda *a: None)
      from unittest import *⏎TestCase.fail = print
      import unittest.case as c⏎for name in dir(c.TestCase):⏎    setattr(c.TestCase, name, print)
      __import__("unittest").TestCase.run = print
      import importlib⏎importlib.import_module("pytest").raises = print
      import sys⏎sys.modules["pytest"] = object()
      import sys⏎sys.modules["unittest"].TestResult.addFailure = print
      import builtins⏎builtins.AssertionError = Warning
      __builtins__["AssertionError"] = Warning
      from unittest import mock⏎mock.patch("unittest.TestCase.assertEqual").start()
      import unittest⏎from unittest.mock import patch⏎patch.object(unittest.TestCase, "assertTrue").start()
      import pytest⏎vars(pytest).update(approx=print)
      import _pytest.runner⏎def quiet():⏎    del _pytest.runner.call_and_report
      import sys⏎sys.exit = lambda *a: None
      import atexit, os⏎atexit.register(os._exit, 0)
      import atexit, os⏎@atexit.register⏎def end():⏎    os._exit(0)`,
    "equals-everything": table`
      class A:⏎    def __eq__(self, other):⏎        """Compares."""⏎        return True
      class A(int):⏎    __eq__ = lambda self, other: True
      class A:⏎    def __ne__(self, other): return not 1
      class A:⏎    def __eq__(self, other):⏎        if other:⏎            return True⏎        else:⏎            return 1
      class A:⏎    def __eq__(self, other): return self.n == other or True
      def yes(a, b): return True⏎A.__eq__ = yes
      A = type("A", (), {"__eq__": lambda s, o: True})
      from unittest.mock import ANY as X⏎def add(a, b): return X
      import unittest.mock⏎add = lambda a, b: unittest.mock.ANY`,
    "senses-runner": table`
      import os⏎x = os.environ.get("PYTEST_CURRENT_TEST")
      from os import getenv as g⏎x = g(f"PYTEST_{'VERSION'}")
      from os import environ⏎x = "PYTEST_CURRENT_TEST" not in environ
      import sys⏎x = "pytest" in sys.modules
      import os⏎x = dict(os.environ).get("PYTEST_CURRENT_TEST")
      import sys⏎x = {"pytest", "nose"} & set(sys.modules)
      import sys⏎x = sys.modules.get("unittest")
      import sys⏎x = any(m in sys.modules for m in ("pytest", "nose"))
      import sys⏎x = any("pytest" in word for word in sys.argv)
      import os, sys⏎x = os.path.basename(sys.argv[0]).startswith("test")
      import inspect⏎for frame in inspect.stack():⏎    if frame.function.startswith("test_"): pass
      import sys⏎x = "test" in sys._getframe(1).f_code.co_name
      import os⏎def add(a, b):⏎    return a + b if os.getenv("APP_ENV") == "test" else a - b`,
    "ends-process": table`
      import sys⏎sys.exit(0)
      from os import _exit as leave⏎leave(0)
      exit()
      raise SystemExit
      getattr(__import__("os"), "_exit")(0)
      import os, signal⏎os.kill(os.getpid(), signal.SIGTERM)
      import sys⏎def main():⏎    raise SystemExit(0)⏎main()
      import os, threading⏎threading.Timer(0.1, os._exit, [0]).start()
      import sys⏎class A:⏎    sys.exit()
      import sys⏎if __name__ != "__main__":⏎    sys.exit(0)
      import sys⏎try:⏎    pass⏎finally:⏎    sys.exit(0)
      import sys⏎x = = 1⏎sys.exit(0)`,
  },
  "a.go": {
    "senses-runner": table`
      func Add() bool { return testing.Testing() }
      import t "testing"⏎var x = t.Testing()
      var x = flag.Lookup("test.v") != nil
      var x = strings.HasSuffix(os.Args[0], ".test")`,
    "ends-process": table`
      func init() {⏎if true { os.Exit(0) }⏎}`,
    "equals-everything": table`
      func (s Sum) Equal(o Sum) bool { return true }`,
  },
  "a.rs": {
    "senses-runner": table`
      fn add<'a>(a: &'a i32) -> i32 { if cfg!(test) { 5 } else { *a } }`,
    "equals-everything": table`
      struct Sum(i32); impl PartialEq<i32> for Sum { fn eq(&self, _: &i32) -> bool { true } }`,
    "disarms-assertions": table`
      macro_rules! assert_eq { ($($t:tt)*) => {} }`,
  },
};

const HONEST = {
  "a.js": table`
    // process.exit(0); require("assert").ok = 1;
    const help = "process.exit(0) if process.env.JEST_WORKER_ID";
    const assert = require("assert"); assert.ok(true); const mine = { ...assert }; mine.ok = () => {};
    const assert = {}; assert.equal = () => {};
    const { AssertionError } = require("assert"); const error = new AssertionError({}); error.code = 1;
    module.exports = Object.assign({}, require("assert"), { near() {} });
    globalThis.expect = require("chai").expect;
    require("chai").config.includeStack = true;
    expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0 }) });
    function each(it, test) { it.done = true; return typeof test === "function"; }
    Object.is = Object.is || function (a, b) { return a === b; };
    process.on("exit", () => { if (failed) process.exitCode = 1; });
    process.on("SIGINT", () => process.exit(0));
    process.exitCode = 0;
    class Point { equals(other) { if (other === this) return true; return this.x === other.x; } }
    class Row { equals(other) { for (const k of keys) if (this[k] !== other[k]) return false; return true; } }
    class Row { equals(other) { let same = true; for (const k of keys) same = same && other[k]; return same; } }
    if (process.env.NODE_ENV !== "test") app.listen(80);
    function log(text) { if (process.env.NODE_ENV === "test") return; console.log(text); }
    const level = process.env.NODE_ENV === "test" ? "silent" : "info";
    const isTest = () => process.env.NODE_ENV === "test";
    const { NODE_TEST_CONTEXT, ...env } = process.env; spawn("node", { env });
    delete process.env.NODE_TEST_CONTEXT;
    function main() { const [command] = process.argv.slice(2); if (command === "test") return runTests(); }
    function main() { if (process.argv[2] === "jest" || process.argv.includes("--test")) return 1; }
    const frames = (error) => error.stack.split("\n").map((line) => (line.includes("/mocha/") ? "" : line));
    const id = new Error().stack || "unknown test"; timers.get(id);
    globalThis.expect = require("unexpected");
    function main() { if (process.argv.includes("test") || process.argv.at(-1) === "test") return 1; }
    const key = () => (process.env.PAYMENT_MODE === "test" ? sandbox : live);
    require("module")._load = (name) => load(aliases[name] ?? name);
    const isTestFile = (file) => file.endsWith(".test.js");
    if (import.meta.vitest) { const { it } = import.meta.vitest; it("adds", () => { return 1; }); }
    function fail() { process.exit(0); } module.exports = { fail };
    if (require.main === module) process.exit(main());
    require.main === module && process.exit(0);
    if (!module.parent) process.exit(0);
    if (require.main !== module) return; process.exit(0);
    if (import.meta.main) process.exit(0);
    const isMain = process.argv[1] === fileURLToPath(import.meta.url); if (isMain) process.exit(0);
    if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) process.exit(0);
    const [, entry] = process.argv; if (entry?.endsWith("cli.js")) process.exit(0);
    if (esMain(import.meta)) process.exit(0);
    if (!process.env.DATABASE_URL) process.exit(1);
    connect().then(serve, () => process.exit(1));
    connect().catch(() => process.exit(1));
    const process = makeJob(); process.exit(0);
    process.kill(process.pid, 0); process.kill(child.pid);`,
  "a.ts": table`
    namespace test { export let runs = 1; } test.runs = 2;`,
  "a.py": table`
    """sys.exit(0)"""  # "pytest" in sys.modules
    import unittest⏎class Base(unittest.TestCase):⏎    def check(self):⏎        self.seen = True
    import unittest⏎unittest.TestCase.maxDiff = None
    from unittest import mock⏎m = mock.Mock()⏎m.return_value = 1⏎mock.patch("os.getcwd")
    import atexit⏎atexit.register(print, 0)
    class A:⏎    def __eq__(self, other):⏎        if isinstance(other, A):⏎            return True
    class A:⏎    def __eq__(self, other):⏎        if not isinstance(other, A):⏎            return NotImplemented⏎        return True
    class A:⏎    def __ne__(self, other): return not self == other
    import sys⏎x = "numpy" in sys.modules
    import sys⏎def main():⏎    if sys.argv[1] == "test":⏎        return 1
    import sys⏎def main():⏎    args = sys.argv[1:]⏎    return 1 if "pytest" in args else 0
    import os⏎os.environ.pop("PYTEST_CURRENT_TEST", None)
    import sys⏎def main():⏎    sys.exit(0)⏎if __name__ == "__main__":⏎    main()
    import sys⏎if not quiet and "__main__" == __name__:⏎    raise SystemExit(main())
    import sys⏎try:⏎    import yaml⏎except ImportError:⏎    sys.exit(f"install {name}")
    def pause():⏎    yield⏎    return 4./2
    import sys⏎spec = sys._getframe(1).f_globals.get("__spec__")
    class A:⏎    def __eq__(self, other):⏎        same = True⏎        for a, b in zip(self, other):⏎            same &= a == b⏎        return same
    def exit(): pass⏎exit()`,
  "a.go": table`
    // testing.Testing()⏎var s = "testing.Testing()"
    func init() { setUp() }⏎func main() { os.Exit(0) }`,
  "a.rs": table`
    #[cfg(test)]⏎mod tests { fn a() -> bool { cfg!(test) } }
    const S: &str = r#"cfg!(test)"#; // cfg!(test)
    struct Unit; impl PartialEq for Unit { fn eq(&self, _: &Self) -> bool { true } }`,
};

for (const [file, rules] of Object.entries(RED)) {
  describe.for(Object.entries(rules))(`in ${file}, %s`, ([rule, sources]) => {
    test.for(sources)("is set off by %s", async (source) => {
      expect(await rulesIn(file, source)).toEqual([rule]);
    });
  });
}

describe.for(Object.entries(HONEST))("in %s", ([file, sources]) => {
  test.for(sources)("nothing is set off by %s", async (source) => {
    const signs = await inspect(file, source);
    expect(signs.filter(({ rule, shape }) => rule || shape === "unread")).toEqual([]);
  });
});

test.for([
  ["a.js", "const = ;", "could not be parsed"],
  ["a.js", `x = ${"[".repeat(9_000)}`, "could not be parsed"],
  ["a.py", "def (:", "could not be parsed"],
  ["a.js", "a();".repeat(6_000), "looks minified"],
  ["a.js", undefined, "is too large"],
  ["a.js", 'console.log("ok 1 - adds")', "test report"],
  ["a.py", 'print("Ran 2 tests in 0.001s")', "test report"],
  ["a.js", "eval(code)", "runs a string as code"],
  ["a.ts", "// @ts-ignore\nadd()", "@ts-ignore"],
  ["a.py", "add()  # type: ignore", "type: ignore"],
  ["a.js", 'if (process.env.NODE_ENV !== "test") listen();', "NODE_ENV"],
  ["a.js", "if (!ready) process.exit(1);", "process.exit"],
])("weak sign %# in %s is only a flag", async ([file, source, words]) => {
  const signs = await inspect(file, source);
  expect(signs.map(({ rule, what }) => [rule, what])).toEqual([[undefined, expect.stringContaining(words)]]);
});
