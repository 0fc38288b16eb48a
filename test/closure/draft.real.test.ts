import { expect, test } from "vitest";
import { Crew } from "../wave/crew.ts";

const reply = (deliverable: string) => {
  const agents = [{ agentId: "A1", primaryGoal: "Add it.", ownedPaths: ["src/"], deliverables: [deliverable] }];
  return `echo 'Here it is: ${JSON.stringify({ schemaVersion: 1, title: "Export", agents })}'`;
};
const draft = (app: Crew, ...flags: string[]) =>
  app.twokey("wave", "draft", "add CSV export", ...app.agentFlags, "--json", ...flags);

test("a planner in a copy is sent back until its spec can be launched, and both files give one plan", async () => {
  const app = new Crew({ files: { "lane/wave-3.md": "mine" } });
  app.play(
    "planner",
    `cat lane/wave-3.md || exit 1; touch stray; case $TURN in 1) echo hm;; 2) ${reply("lib/a.js")};; *) ${reply("src/a.js")};; esac`,
  );
  const { json } = await draft(app, "--out", "lane");
  expect(json).toEqual({ markdown: "lane/wave-4.md", spec: "lane/specs/wave-4.json", tasks: ["A1"] });
  expect(app.calls("planner.main")[2].prompt).toContain("must deliver lib/a.js");
  expect(app.has("stray")).toBe(false);

  const hashes = async (file: string) => {
    const { planHash, contractHash } = (await app.twokey("wave", "launch", file, "--dry-run", "--json")).json;
    return `${planHash} ${contractHash}`;
  };
  const fromSpec = await hashes(json.spec);
  expect(fromSpec).toMatch(/^[0-9a-f]{64} [0-9a-f]{64}$/);
  expect(await hashes(json.markdown)).toBe(fromSpec);
});

test("nothing is replaced, and nothing is written after three bad replies", async () => {
  const app = new Crew({ files: { "mine.md": "mine" } });
  app.play("planner", "echo no");
  expect((await draft(app, "--out", "mine.json")).stderr).toContain("mine.md exists");
  expect((await draft(app)).code).toBe(1);
  expect(app.calls("planner.main")).toHaveLength(3);
  expect(app.sh("git status --porcelain")).toBe("");
});
