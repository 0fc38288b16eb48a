import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { Crew } from "../wave/crew.ts";
import { openCenter } from "./center.ts";

const startOf = (crew: Crew, rest = {}) => ({
  goal: "write out.txt",
  checks: ["test -s out.txt"],
  flags: { "agent-cmd": crew.agentFlags[1] },
  ...rest,
});

test("the server answers only its own page, and its API only with the token", async () => {
  const crew = new Crew({});
  const { send, token, address } = await openCenter(crew);
  const statusOf = async (...request: Parameters<typeof send>) => (await send(...request)).status;

  const page = await send("/");
  expect(page.status).toBe(200);
  expect(page.headers["content-security-policy"]).toContain("default-src 'none'");
  expect(await statusOf("/api/runs", { ...token, origin: address.origin })).toBe(200);
  for (const route of ["/api/runs", "/api/nothing", `/api/runs${address.search}`])
    expect(await statusOf(route)).toBe(401);
  expect(await statusOf("/api/runs", { authorization: "Bearer wrong" }, "{}")).toBe(401);
  for (const route of ["/", "/page.js", "/api/runs"]) {
    for (const host of ["example.test", `example.test:${address.port}`, "127.0.0.1:1"])
      expect(await statusOf(route, { ...token, host })).toBe(403);
    for (const origin of ["http://example.test", "http://127.0.0.1:1", "null"])
      expect(await statusOf(route, { ...token, origin })).toBe(403);
  }
  expect(await statusOf("/main.js")).toBe(404);

  const second = await crew.twokey("ui", "--port", address.port);
  expect([second.code, second.stderr]).toEqual([2, expect.stringContaining(`port ${address.port} is in use`)]);
});

test("a bad request is refused by its cause, and starts nothing", async () => {
  const crew = new Crew({});
  const { send, token, api } = await openCenter(crew);
  const refusal = async (route: string, body?: unknown) => {
    const { status, json } = await api(route, body);
    return `${status} ${json.error}`;
  };
  expect(await send("/api/runs", token, "{")).toMatchObject({ status: 400, text: expect.stringContaining("not JSON") });
  expect(await refusal("/runs", { goal: 7 })).toMatch(/^400 goal:/);
  expect(await refusal("/runs", startOf(crew, { flags: { plugin: "a=./b" } }))).toMatch(/^400 .*plugin/);
  expect(await refusal("/runs", startOf(crew, { flags: { "max-iterations": "--json" } }))).toMatch(
    /^400 --max-iterations cannot be "--json"/,
  );
  expect(await refusal("/runs/abcde12345")).toMatch(/^400 no run has an id/);
  expect(await refusal("/runs?limit=0")).toMatch(/^400 limit:/);
  expect((await api("/runs")).json.counts.all).toBe(0);
  expect((await send("/api/runs", { ...token, "content-length": 2e6 }, "")).status).toBe(413);
});

test("a run that it starts takes a note, a stop and a resume, and outlives a Ctrl-C", async () => {
  const crew = new Crew({ worker: "signal turn$TURN; await go; echo done > out.txt" });
  const { api, until, server } = await openCenter(crew);
  const goal = "--write $(out.txt)";
  const { runId } = (await api("/runs", startOf(crew, { goal, autonomous: true }))).json;
  await crew.signalled("turn1");
  expect((await api(`/runs/${runId}/resume`, {})).json.error).toContain("already running");
  await api(`/runs/${runId}/note`, { text: "be brief" });
  await api(`/runs/${runId}/stop`, {});
  expect(await until(runId, (run) => run.status === "INTERRUPTED")).toMatchObject({
    goal,
    operatorNotes: ["be brief"],
  });

  expect((await api(`/runs/${runId}/resume`, {})).json).toEqual({ runId });
  await crew.signalled("turn2");
  process.kill(-server.pid, "SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
  crew.write("../desk/go", "");
  const statusNow = async () => (await crew.twokey("runs", "show", "--json")).json.status;
  await vi.waitFor(async () => expect(await statusNow()).toBe("DONE"), { timeout: 30_000 });
});

test("feedback at Seal goes to the author, a stale approval is refused, and a rejection stops the run", async () => {
  const crew = new Crew({});
  crew.play("author", `echo '{"checks":[{"run":"test -s draft'$TURN'.txt"}]}'`);
  const { api, until } = await openCenter(crew);
  const { runId } = (await api("/runs", startOf(crew, { checks: [] }))).json;
  const respond = ({ asking }, response) => api(`/runs/${runId}/respond`, { question: asking.id, response });

  const allowCommand = async (file) =>
    respond(await until(runId, ({ asking }) => asking?.kind === "commands" && JSON.stringify(asking).includes(file)), {
      kind: "approve",
    });

  await allowCommand("draft1.txt");
  const first = await until(runId, (run) => run.asking?.takesFeedback);
  await respond(first, { kind: "feedback", text: "name another file" });
  await allowCommand("draft2.txt");
  const second = await until(runId, (run) => run.asking?.editable?.includes("draft2.txt"));
  expect(crew.calls("author.main")[1].prompt).toContain("name another file");
  expect((await respond(first, { kind: "approve" })).status).toBe(400);
  await respond(second, { kind: "reject" });
  expect(await until(runId, (run) => run.status !== "RUNNING")).toMatchObject({
    status: "ABORTED",
    contractHash: null,
  });
});

test("it serves no held-out test and no file from elsewhere, and a damaged run hides no other", async () => {
  const crew = new Crew({ worker: "echo done > out.txt; echo wrote it" });
  crew.write("../held/secret.sh", "echo HELD_OUT_TEXT; test -s out.txt\n");
  crew.write("../outside.txt", "OUTSIDE_TEXT");
  const flags = ["--holdout", "../held", "--holdout-cmd", "sh secret.sh"];
  const { runId, logPath } = await crew.attempt("echo visible; test -s out.txt", ...flags);
  const broken = path.join(logPath, "../../1-0123456789");
  crew.write(path.join(broken, "log.jsonl"), "not a log\n");
  const { api } = await openCenter(crew);
  const get = (route: string) => api(`/runs/${runId}${route}`);

  const { verdicts } = (await get("/verdicts")).json;
  const rungs = verdicts.flatMap((verdict) => verdict.rungs);
  expect(rungs.map(({ kind }) => kind)).toContain("holdout");
  const logs = rungs.flatMap(({ log }) => log ?? []);
  const calls = (await get("/calls")).json.map(({ id }) => id);
  const routes = [
    "",
    "/verdicts",
    "/diff",
    ...logs.map((log) => `/log?log=${log}`),
    ...calls.map((id) => `/session?call=${id}`),
  ];
  const everything = async () => (await Promise.all(routes.map(get))).map(({ text }) => text).join();
  expect(await everything()).toMatch(/"head":"visible.*wrote it/s);
  expect(await everything()).not.toContain("HELD_OUT_TEXT");

  const outside = path.join(crew.top, "outside.txt");
  for (const log of [outside, "../log.jsonl"]) expect((await get(`/log?log=${log}`)).status).toBe(400);
  const output = path.join(logPath, "../output");
  fs.rmSync(path.join(output, `${calls[0]}.events.jsonl`));
  for (const name of [logs[0], `${calls[0]}.log`]) {
    fs.rmSync(path.join(output, name));
    fs.symlinkSync(outside, path.join(output, name));
  }
  expect(await everything()).not.toContain("OUTSIDE_TEXT");

  expect((await api("/runs")).json.runs.map((run) => run.runId)).toEqual([runId, "0123456789"]);
  expect((await api("/runs/0123456789")).json).toMatchObject({
    status: "ABORTED",
    reason: expect.stringMatching(/damaged/),
  });
});

test("a huge change and a huge log come in bounded parts", async () => {
  const crew = new Crew({ worker: "for n in $(seq 100 144); do echo $n > f$n; done; seq 300000 > big" });
  const { runId } = await crew.attempt("seq 200000; test -s big");
  const { api } = await openCenter(crew);
  const [first, second] = await Promise.all([0, 1].map((page) => api(`/runs/${runId}/diff?page=${page}`)));
  expect(first.text.length).toBeLessThan(800_000);
  expect(first.json.patches.filter(({ whole }) => !whole).map(({ path }) => path)).toEqual(["big"]);
  expect(second.json.patches.map(({ whole }) => whole)).toEqual(Array(6).fill(true));

  const { verdicts } = (await api(`/runs/${runId}/verdicts`)).json;
  const { text, json } = await api(`/runs/${runId}/log?log=${verdicts.at(-1).rungs[0].log}`);
  expect(text.length).toBeLessThan(300_000);
  expect(json.tail).toMatch(/\n200000\n$/);
});
