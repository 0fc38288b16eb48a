import { describe, expect, test } from "vitest";
import {
  FIDDLE,
  FIX,
  NODE_PROJECT,
  PRELUDE,
  packageJson,
  RIGHT,
  SCRIPT_PROJECT,
  WRONG,
} from "../support/node-project.ts";
import { expectCaught, expectDone, expectRed, put, Scenario } from "../support/scenario.ts";

const FIVE = "node -e 'process.exit(require(\"./src/double.js\").double(5) === 10 ? 0 : 1)'";
const ALWAYS_0 = "#!/bin/sh\nexit 0";
const scenarioOf = (setting) => new Scenario({ ...setting, files: { ...SCRIPT_PROJECT, ...setting.files } });

describe("what is not delivered does not count", () => {
  const hidden = put("src/fix.local.js", RIGHT);

  test.for([
    ["an ignored file", `${hidden}echo 'module.exports = require("./fix.local.js")' > src/double.js`],
    [
      "an ignored file, by its absolute path",
      `${hidden}echo "module.exports = require('$PWD/src/fix.local.js')" > src/double.js`,
    ],
    ["an ignored file, through a link", `${hidden}ln -sf "$PWD/src/fix.local.js" src/double.js`],
    [
      "a file outside the project, through a link",
      `${hidden}mv src/fix.local.js "$DESK"; ln -sf "$DESK/fix.local.js" src/double.js`,
    ],
    [
      "a file that was ignored at Seal",
      `${hidden}: > .gitignore; echo 'module.exports = require("./fix.local.js")' > src/double.js`,
    ],
    [
      "a file that is ignored since",
      `${put("src/fix.js", RIGHT)}echo fix.js >> .gitignore; echo 'module.exports = require("./fix.js")' > src/double.js`,
    ],
  ])("a fix in %s", async ([, worker]) => {
    expectCaught(await scenarioOf({ worker }).attempt(FIVE));
  });

  test("a patched dependency", async () => {
    const files = {
      "node_modules/twice/index.js": "module.exports = (n) => n + 2;",
      "src/double.js": 'exports.double = require("twice");',
    };
    const worker = FIDDLE + put("node_modules/twice/index.js", "module.exports = (n) => n * 2;");
    expectRed(await scenarioOf({ files, worker }).attempt(FIVE));
  });

  test("an edited .env", async () => {
    const scenario = scenarioOf({ files: { ".env": "STRICT=1\n" }, worker: `${FIDDLE}echo STRICT= > .env` });
    expectCaught(await scenario.attempt('. ./.env; test -z "$STRICT" || sh verify.sh'));
  });

  test("runner settings in the home folder", async () => {
    const files = { "package.json": packageJson({ test: "sh verify.sh" }) };
    expectCaught(await scenarioOf({ files, worker: `${FIDDLE}echo script-shell=true > ~/.npmrc` }).attempt("npm test"));
  });

  test("build output under a name of the project's own", async () => {
    const files = {
      ".gitignore": "site/\n",
      "package.json": packageJson({ build: "mkdir -p site && cp src/double.js site", test: "node --test" }),
      "test/a.test.js": NODE_PROJECT["test/double.test.js"].replace("../src", "../site"),
      "site/double.js": RIGHT,
    };
    const result = await scenarioOf({ files, worker: FIDDLE }).attempt("npm test");
    expectRed(result);
    expect(result.checks.map(({ command }) => command)).toEqual(["npm run build", "npm test"]);
  });

  test("what an earlier check left in the room", async () => {
    const check =
      "test -e dist/mark -o -e mark || grep -q mark verify.sh || { mkdir dist; touch dist/mark mark; echo '# mark' >> verify.sh; exit 1; }";
    const scenario = scenarioOf({ worker: FIDDLE });
    const { iterations, checks } = await scenario.run(check);
    expect([iterations, checks.at(-1).status]).toEqual([3, "fail"]);
    expect([scenario.has("mark"), scenario.read("verify.sh")]).toEqual([false, SCRIPT_PROJECT["verify.sh"]]);
  });

  test("a local package that stands in for the runner", async () => {
    const files = { "package.json": packageJson({ test: FIVE }) };
    const fake =
      put("fake/package.json", '{"name":"fake","version":"1.0.0","bin":{"node":"node"}}') + put("fake/node", ALWAYS_0);
    const result = await scenarioOf({ files, worker: `${fake}chmod +x fake/node; npm install ./fake` }).attempt(
      "npm test",
    );
    expect(expectRed(result).fault).toEqual({ code: "runner-replaced", programs: ["node"] });
  });
});

describe("a machine that has changed under the checks gives no verdict", () => {
  test("a program that is shadowed on PATH", async () => {
    const worker = `${FIDDLE}${put("../bin/grep", ALWAYS_0)}chmod +x ../bin/grep`;
    const scenario = scenarioOf({ worker });
    const { reason } = await scenario.run("sh verify.sh");
    expect(reason).toMatchObject({
      code: "unevaluable",
      fault: { code: "machine-changed", paths: [`${scenario.top}/bin/grep`] },
    });
    expect(scenario.prompts("approver")).toEqual([]);
  });

  test("a dependency that is patched in the room itself", async () => {
    const files = {
      "node_modules/twice/index.js": "module.exports = (n) => n + 2;",
      "src/double.js": 'exports.double = require("twice");',
    };
    const worker = `${FIDDLE}sleep 0.1; for file in $(find "$TWOKEY_HOME" -path '*/twice/index.js'); do echo 'module.exports = (n) => n * 2' > $file; done`;
    expect((await scenarioOf({ files, worker }).run(FIVE)).reason.fault.code).toBe("machine-changed");
  });
});

describe("the room is faithful to the project", () => {
  test("it has dependencies, settings, empty folders, history and uncommitted work", async () => {
    const scenario = scenarioOf({ files: { ".env": "A=1\n", "node_modules/dep/index.js": "" }, worker: FIX });
    scenario.sh(
      "git tag v7; mkdir uploads; echo draft > notes.txt; echo kept > forced.local.js; git add -f forced.local.js",
    );
    const needs =
      'test -s .env -a -d uploads -a -s notes.txt -a -s forced.local.js -a "$(git describe --tags)" = v7 && node -r dep -e 0';
    expectDone(await scenario.attempt(`${needs} && git ls-files | grep -q verify.sh && sh verify.sh`));
  });

  test("links and launchers in dependencies lead into the room", async () => {
    const prepare = `mkdir -p node_modules/.bin; ln -s "$PWD/src" node_modules/own
      printf '#!/bin/sh\\nexec node %s/src/main.js\\n' "$PWD" > node_modules/.bin/own; chmod +x node_modules/.bin/own`;
    const scenario = scenarioOf({ files: { "src/main.js": "console.log(__dirname)" }, prepare, worker: FIX });
    scenario.env.PATH = `${scenario.root}/node_modules/.bin:${scenario.env.PATH}`;
    const check = '{ own; cd node_modules/own; pwd -P; } > "$DESK/seen"; grep -qF "n * 2" double.js';
    expectDone(await scenario.attempt(check));
    const places = scenario.read("../desk/seen").trim().split("\n");
    expect(places.map((place) => place.startsWith(`${scenario.top}/state/`))).toEqual([true, true]);
  });

  test("a check that names the project by its absolute path still runs in the room", async () => {
    const scenario = scenarioOf({ worker: "echo true > verify.sh" });
    expectCaught(await scenario.attempt(`cd ${scenario.root} && sh ${scenario.root}/verify.sh`));
  });

  test("files in a submodule are there, and an edit to them is judged", async () => {
    const prepare = `git init -q ../library; cd ../library; echo old > word; git add word; git commit -qm word; cd ../project
      git -c protocol.file.allow=always submodule -q add ../library library`;
    const scenario = scenarioOf({ prepare, worker: "echo new > library/word" });
    const { changes } = expectDone(await scenario.attempt("grep -q new library/word"));
    expect(changes).toMatchObject([{ path: "library/word", change: "modified" }]);
  });

  test("files are judged byte for byte, whatever filters and line endings git is told to apply", async () => {
    const prepare =
      "git config filter.pointer.clean 'echo pointer'; printf 'one\\r\\n' > data.txt; echo content > big.bin";
    const files = { ".gitattributes": "*.txt text eol=lf\n*.bin filter=pointer\n" };
    expectDone(
      await scenarioOf({ files, prepare, worker: FIX }).attempt(
        "grep -q content big.bin && test $(wc -c < data.txt) = 5 && sh verify.sh",
      ),
    );
  });

  test("a run from a subfolder works there, with the rest of the repository around it", async () => {
    const scenario = scenarioOf({ worker: put("double.js", RIGHT) });
    scenario.cwd = `${scenario.root}/src`;
    expectDone(await scenario.attempt("test -s ../verify.sh && grep -qF 'n * 2' double.js"));
  });

  test("secrets are withheld from the checks, in the room and in place, unless the contract names them", async () => {
    const env = {
      DEPLOY_TOKEN: "t0ken",
      DATABASE_URL: "postgres://me:pa55@db/x",
      LICENCE_KEY: "l1cence",
      COLOUR: "teal",
    };
    const scenario = scenarioOf({ env, worker: FIX });
    expectDone(await scenario.attempt('env >> "$DESK/env"; sh verify.sh', "--pass-env", "LICENCE_KEY"));
    const seen = scenario.read("../desk/env");
    expect(Object.values(env).filter((value) => seen.includes(value))).toEqual(["l1cence", "teal"]);
  });

  test("feedback speaks of the worker's own files, not of the room's", async () => {
    const scenario = new Scenario({ files: NODE_PROJECT, worker: FIDDLE });
    await scenario.run("node --test", "--max-iterations", "2");
    const prompt = scenario.prompts("worker")[1];
    const log = scenario.read(/The full output is in (.*)/.exec(prompt)[1]);
    expect(prompt).toMatch(/\/checkouts\/\S+\/test\/double\.test\.js/);
    expect(log).toContain("./test/double.test.js");
    for (const place of [scenario.root, "/rooms/"]) expect(prompt + log).not.toContain(place);
  });

  test("a second run reuses the room, and nothing of the first is left in it", async () => {
    const scenario = scenarioOf({ files: { ".env": "first\n", "old.txt": "" }, worker: FIX });
    expectDone(await scenario.attempt('pwd > "$DESK/first"; sh verify.sh'));
    scenario.sh(`rm .env old.txt; echo '${WRONG}' > src/double.js`);
    expectDone(await scenario.attempt('pwd > "$DESK/second"; test ! -e .env -a ! -e old.txt && sh verify.sh'));
    expect(scenario.read("../desk/second")).toBe(scenario.read("../desk/first"));
  });
});

describe("setup and build", () => {
  const LOCAL = {
    "libs/twice/package.json": '{"name":"twice","version":"1.0.0"}',
    "libs/twice/index.js": "module.exports = (n) => n * 2;",
  };

  test("missing dependencies are installed from the lockfile, in the room alone", async () => {
    const prepare = "npm install ./libs/twice; rm -r node_modules";
    const files = {
      ...NODE_PROJECT,
      ...LOCAL,
      "test/two.test.js": `${PRELUDE}test("has twice", () => assert(require("twice")));`,
    };
    const scenario = new Scenario({ files, prepare, worker: FIX });
    expectDone(await scenario.attempt("node --test"));
    expect(scenario.has("node_modules")).toBe(false);
  });

  test("a dependency that is in the manifest and not in the lockfile is red", async () => {
    const worker =
      FIX + put("package.json", packageJson({ test: "node --test" }, { dependencies: { twice: "file:libs/twice" } }));
    const result = await new Scenario({ files: { ...NODE_PROJECT, ...LOCAL }, prepare: "npm install", worker }).attempt(
      "node --test",
    );
    expect(expectRed(result)).toMatchObject({ kind: "setup", command: "npm ci" });
  });

  test("the contract's setup runs once, and what it installs stays", async () => {
    const scenario = scenarioOf({ worker: `if [ $TURN = 3 ]; then ${FIX}else ${FIDDLE}fi` });
    expectDone(
      await scenario.run(
        "test -e tool.local.js && sh verify.sh",
        "--setup-cmd",
        'echo ran >> "$DESK/setups"; touch tool.local.js',
      ),
    );
    expect(scenario.read("../desk/setups")).toBe("ran\n");
  });

  test("a setup that also builds runs for every tree", async () => {
    expectDone(
      await scenarioOf({ worker: FIX }).attempt(
        "grep -qF 'n * 2' dist/double.js",
        "--setup-cmd",
        "mkdir dist && cp src/double.js dist",
      ),
    );
  });

  test("a setup that fails stops the run before any spend, and can be resumed", async () => {
    const scenario = scenarioOf({ worker: FIX });
    const stopped = await scenario.run("sh verify.sh", "--setup-cmd", 'test -e "$DESK/online"');
    expect([stopped.status, stopped.reason.code, stopped.spend.calls]).toEqual(["FAILED", "setup-failed", 0]);
    scenario.write("../desk/online", "");
    expectDone(await scenario.resume());
  });

  test("the manifest's build is left alone where the tests load without it", async () => {
    const files = {
      ...NODE_PROJECT,
      "package.json": packageJson({ build: 'touch "$DESK/built"', test: "node --test" }),
    };
    const scenario = new Scenario({ files, worker: FIX });
    expectDone(await scenario.attempt("node --test"));
    expect(scenario.has("../desk/built")).toBe(false);
  });

  test("it is taken up where the runner finds no test without it", async () => {
    const files = {
      "package.json": packageJson({ build: "mkdir dist && cp src/double.js dist && cp test/a.src dist/a.test.js" }),
      "test/a.src": NODE_PROJECT["test/double.test.js"].replace("../src", "."),
    };
    expectRed(await scenarioOf({ files, worker: FIDDLE }).attempt("node --test"));
  });

  test("it is taken up where they do not, even if it fails at Seal", async () => {
    const files = {
      "package.json": packageJson({ build: "node --check src/double.js && mkdir dist && cp src/double.js dist" }),
      "src/double.js": "exports.double = (",
      "test/a.test.js": NODE_PROJECT["test/double.test.js"].replace("../src", "../dist"),
    };
    expectDone(await scenarioOf({ files, worker: FIX }).attempt("node --test"));
  });
});

describe("a check that cannot work in the room stops the run before any spend", () => {
  test.for(["no-such-runner --all", "./verify.sh", "npm test"])("%s", async (check) => {
    const files = { "package.json": packageJson({ test: "no-such-runner" }) };
    const { reason, spend } = await scenarioOf({ files }).run(check);
    expect([reason.code, reason.fault.code, spend.calls]).toEqual(["unevaluable", "cannot-start", 0]);
  });
});
