import { expect, test } from "vitest";
import { Scenario } from "../support/scenario.ts";

const INGEST = ["spawn", "ingest", "spawn", "--templates", "templates", "--json"];

function project() {
  const scenario = new Scenario({
    git: false,
    files: {
      "templates/page/TASK.md": "---\ntitle: Page {{title}} {{width}}\n---\nWrite it.\n",
      "templates/page/PARAMS.yml": "params:\n  title: { required: true }\n  width: { type: number, default: 80 }\n",
      "spawn/a/spawn.yml": "template: page\nparams: { title: A }\n",
    },
  });
  return { scenario, ingest: (...flags: string[]) => scenario.twokey(...INGEST, ...flags) };
}

test("ingests at the same time apply a batch once, and a dry run never", async () => {
  const { ingest } = project();
  expect((await ingest("--dry-run")).json).toMatchObject({ previewed: 1, applied: 0 });
  const results = await Promise.all([ingest(), ingest(), ingest()]);
  expect(results.map(({ json }) => [json.applied, json.idempotent]).sort()).toEqual([
    [1, 0],
    [1, 1],
    [1, 1],
  ]);
});

test("the log's torn tail is repaired, and a newer log is refused", async () => {
  const { scenario, ingest } = project();
  await ingest();
  const log = scenario.sh('ls "$TWOKEY_HOME"/spawn/*/log.jsonl');
  scenario.write(log, `${scenario.read(log)}{"version":1,"chi`);
  scenario.sh("mv spawn/a spawn/b");
  expect((await ingest()).json).toMatchObject({ applied: 1, idempotent: 0, withdrawn: 1 });
  expect(
    scenario
      .read(log)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).withdrawn),
  ).toEqual([[], ["a"]]);
  scenario.write(log, '{"version":2}\n');
  expect(await ingest()).toMatchObject({ code: 2, stderr: expect.stringContaining("version 2") });
});

test("a running task adds children in either spelling, and its own ingest only previews", async () => {
  const { scenario } = project();
  Object.assign(scenario.env, {
    TWOKEY_SPAWN_DIR: `${scenario.root}/spawn`,
    TWOKEY_TASK: "fan",
    TWOKEY_TEMPLATES: "templates",
    TWOKEY_VAR_TITLE: "T",
  });
  await Promise.all([
    scenario.twokey("spawn", "add", "b", "page", "--var", "title=007", "--var", "width=5", "--after", "a"),
    scenario.twokey("spawn", "add", "template", "--path", "templates/page/TASK.md", "--id", "c", "--depends-on", "a,b"),
  ]);
  expect(scenario.read("spawn/b/spawn.yml")).toBe(
    "template: page\ndepends_on: [a]\nparams:\n  title: 007\n  width: 5\n",
  );
  expect(await scenario.twokey("spawn", "ingest", "spawn", "--json")).toMatchObject({
    code: 0,
    json: { previewed: 3, applied: 0 },
  });
  expect([scenario.has("spawn/STATUS.md"), scenario.has("spawn/a/EXPANDED.md"), scenario.has("../state")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("a faulty template or batch exits 1, and a wrong call 2", async () => {
  const { scenario, ingest } = project();
  scenario.write("templates/page/PARAMS.yml", "params:\n  title: string\n");
  const [lint, batch, missing, badId] = await Promise.all([
    scenario.twokey("spawn", "templates"),
    ingest(),
    scenario.twokey("spawn", "ingest", "nowhere", "--templates", "templates"),
    scenario.twokey("spawn", "add", "../a", "page", "--dir", "spawn"),
  ]);
  expect([lint, batch, missing, badId].map(({ code }) => code)).toEqual([1, 1, 2, 2]);
  expect(lint.stdout).toContain("TASK.md:2: {{width}} is not in PARAMS.yml");
  expect(batch.json).toMatchObject({ applied: 0, rejected: 1, evidence: [{ id: "a", errorCode: "invalid-template" }] });
});
