import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew, WRITE_OWN } from "../wave/crew.ts";
import { agent, section, wave, writer } from "./wave-text.ts";

const launch = (app: Crew, ...flags: string[]) =>
  app.twokey("wave", "launch", "wave-1.md", ...app.agentFlags, "-d", "--max-iterations", "1", ...flags);

test("a path with brackets or parentheses means itself, and nothing else", async () => {
  const files = { "wave-1.md": wave(agent("A1", ["app/(shop)/[id]/"])) };
  const run = async (folder: string) => {
    const app = new Crew({ files, worker: `mkdir -p '${folder}'; echo page > '${folder}/page'` });
    return (await launch(app, "--verify-cmd", "test -d app", "--json")).json;
  };
  expectDone(await run("app/(shop)/[id]"));
  const stray = await run("app/shop/i");
  expect(stray.status).not.toBe("DONE");
  expect(JSON.stringify(stray)).toContain("out-of-scope");
});

test("tasks that share only an ignored proof folder run together, and their proofs arrive", async () => {
  const prover = (id: string) =>
    agent(id, [`${id}.txt`, ".tmp/proof/"], {
      sections: { "Proof artifacts": [`.tmp/proof/${id}.json`], Components: ["api"] },
      validation: ['test "$TWOKEY_DEPLOY_ENV" = prod'],
    });
  const head =
    section("## Component promotions", ["api: pilot-live"]) + section("## Deploy environments", ["prod: custom"]);
  const app = new Crew({
    files: { ".gitignore": ".tmp\n", "wave-1.md": wave(head, prover("A1"), prover("A2")) },
    worker: `signal $TWOKEY_TASK; await A1; await A2; echo {} > .tmp/proof/$TWOKEY_TASK.json; echo x > .tmp/proof/scratch; ${WRITE_OWN}`,
  });
  const { json: preview } = await launch(app, "--dry-run", "--json");
  expect(preview).toMatchObject({ waves: [["A1", "A2"]], bar: { hasAuthor: true } });
  expect(preview.tasks[0].owns).toEqual(["A1.txt", ".tmp/proof/"]);
  expectDone((await launch(app, "--verify-cmd", "cat A1.txt A2.txt", "--json")).json);
  expect(app.sh("ls .tmp/proof")).toBe("A1.json\nA2.json");

  app.write(".gitignore", "");
  expect((await launch(app, "--dry-run")).stdout).toContain("it takes turns with A1");
});

test("a dry run calls no agent and no Context7 command, and a launch shows the warnings too", async () => {
  const app = new Crew({
    files: {
      "wave-1.md": wave(writer("A1", { Skills: ["absent"], Context7: ["bundle: web"] })),
      "docs/context7/bundles.json": JSON.stringify({ bundles: { web: { libraries: [{ libraryId: "/a/b" }] } } }),
      "twokey.yml": 'context7-cmd: touch "$DESK/asked"; echo manual\n',
    },
    worker: WRITE_OWN,
  });
  await app.twokey("trust");
  expect((await launch(app, "--dry-run")).stdout).toMatch(/Rungs +A1: scope, artifact A1.txt[\s\S]*left out: absent/);
  expect([app.has("../desk/asked"), app.turns("A1")]).toEqual([false, [0]]);
  const { json, stderr } = await launch(app, "--verify-cmd", "cat A1.txt", "--json");
  expectDone(json);
  expect(stderr).toContain("left out: absent");
  expect(app.has("../desk/asked")).toBe(true);
});

test("without --verify-cmd an author adds a check, and the wave's gates and artifacts stay", async () => {
  const head = section("## Component promotions", ["api: repo-landed"]);
  const stewards = agent("A9", ["docs/"]) + agent("A7", [".tmp/a7.log"]);
  const app = new Crew({
    files: { ".gitignore": ".tmp\n", "wave-1.md": wave(head, writer("A1", { Components: ["api"] }), stewards) },
    worker: `[ $TWOKEY_TASK != A1 ] || ${WRITE_OWN}`,
    approver: `echo "$TWOKEY_GATE" >> "$DESK/gates"; echo '{"verdict":"accept"}'`,
  });
  app.play("author", `echo '{"checks":["grep -qx A1 A1.txt"]}'`);
  app.play("reference", "echo A1 > A1.txt");
  const { checks } = expectDone((await launch(app, "--json")).json);
  expect(checks.map(({ command }) => command)).toEqual(expect.arrayContaining(["A1.txt", "grep -qx A1 A1.txt"]));
  expect(app.calls("author.main")[0].prompt).toContain("Do the part of A1");
  expect(app.read("../desk/gates")).toMatch(/integration\ndocs\nqa\n$/);
});
