import { listRuns, noteRun, questionOf, respond, stopRun } from "@twokey/runs";
import { RunView } from "@twokey/runs/internal";
import { listWorktrees } from "@twokey/wave/internal";
import { type Context, Hono } from "hono";
import { dashboardOf } from "./dashboard.ts";
import type { Host } from "./host.ts";
import { launch } from "./launch.ts";
import { reply } from "./reply.ts";
import * as requests from "./requests.ts";
import { bodyOf, parse } from "./requests.ts";
import { runPageOf, sessionPageOf, verdictsOf } from "./run-page.ts";

const KEPT_VIEWS = 32;

export function createApi(host: Host): Hono {
  const { cwd } = host;
  const views = new Map<string, RunView>();
  const viewOf = (id: string) => {
    const view = views.get(id) ?? new RunView({ id, cwd });
    views.delete(id);
    views.set(id, view);
    for (const old of [...views.keys()].slice(0, -KEPT_VIEWS)) views.delete(old);
    return view;
  };
  const runIn = (c: Context) => ({ ...parse(requests.RunPath, c.req.param()), cwd });
  const viewIn = (c: Context) => viewOf(runIn(c).id);
  const taskIn = (c: Context) => parse(requests.TaskQuery, c.req.query());

  const api = new Hono();
  const get = (route: string, read: (c: Context) => unknown) => api.get(route, async (c) => reply(c, await read(c)));
  const post = (route: string, act: (c: Context) => Promise<string>) =>
    api.post(route, async (c) => reply(c, { runId: await act(c) }));

  get("/runs", (c) => dashboardOf(parse(requests.RunsQuery, c.req.query()), cwd, viewOf));
  get("/worktrees", () => listWorktrees({ cwd }));
  get("/runs/:id", async (c) => runPageOf(await viewIn(c).read(), questionOf(runIn(c)), host));
  get("/runs/:id/verdicts", async (c) => verdictsOf(await viewIn(c).read(), taskIn(c).task));
  get("/runs/:id/diff", (c) => viewIn(c).patches(taskIn(c).task, taskIn(c).page));
  get("/runs/:id/calls", (c) => viewIn(c).calls(taskIn(c).task));
  get("/runs/:id/session", (c) => sessionPageOf(viewIn(c).session(parse(requests.CallQuery, c.req.query()).call)));
  get("/runs/:id/log", (c) => viewIn(c).output(parse(requests.LogQuery, c.req.query()).log));

  post("/runs", async (c) => {
    const { goal, checks, autonomous, flags } = await bodyOf(c, requests.Start);
    const known = new Set(listRuns().map(({ runId }) => runId));
    return launch(host, {
      input: goal,
      flags: [
        ["goal", goal.trim() && "-"],
        ["autonomous", String(autonomous)],
        ...checks.map((check) => ["verify-cmd", check] as const),
        ...Object.entries(flags),
      ],
      begun: (printed) => listRuns().find(({ runId }) => !known.has(runId) && printed.includes(runId))?.runId,
    });
  });
  post("/runs/:id/resume", async (c) => {
    const { flags } = await bodyOf(c, requests.Resume);
    const view = viewIn(c);
    const { events, result } = await view.read();
    const { runId, status } = result;
    return launch(host, {
      flags: [["resume", runId], ...Object.entries(flags)],
      // The log of a live run grows without us, and the CLI is about to refuse.
      begun: async () => (status !== "RUNNING" && (await view.read()).events > events ? runId : undefined),
    });
  });
  post("/runs/:id/stop", async (c) => stopRun({ ...(await bodyOf(c, requests.Stop)), ...runIn(c) }));
  post("/runs/:id/note", async (c) => noteRun({ ...(await bodyOf(c, requests.Note)), ...runIn(c) }));
  post("/runs/:id/respond", async (c) => {
    await respond({ ...(await bodyOf(c, requests.Respond)), ...runIn(c) });
    return runIn(c).id;
  });
  return api;
}
