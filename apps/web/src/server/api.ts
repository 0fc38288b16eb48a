import { questionOf, stopRun } from "@twokey/runs";
import { RunView } from "@twokey/runs/internal";
import { listWorktrees } from "@twokey/wave/internal";
import { type Context, Hono } from "hono";
import * as actions from "./actions.ts";
import { dashboardOf } from "./dashboard.ts";
import type { Host } from "./host.ts";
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
  get("/runs/:id/diff", (c) => viewIn(c).patches(taskIn(c), taskIn(c).page));
  get("/runs/:id/file", (c) => viewIn(c).file(taskIn(c), parse(requests.FileQuery, c.req.query()).file));
  get("/queue", (c) => host.queueOf(parse(requests.FileQuery, c.req.query()).file));
  get("/runs/:id/calls", (c) => viewIn(c).calls(taskIn(c).task));
  get("/runs/:id/session", (c) => sessionPageOf(viewIn(c).session(parse(requests.CallQuery, c.req.query()).call)));
  get("/runs/:id/log", (c) => viewIn(c).output(parse(requests.LogQuery, c.req.query()).log));

  post("/runs", async (c) => actions.start(host, await bodyOf(c, requests.Start)));
  post("/apply", async (c) => actions.takeTogether(host, (await bodyOf(c, requests.Together)).ids));
  post("/runs/:id/resume", async (c) => actions.resume(host, viewIn(c), (await bodyOf(c, requests.Resume)).flags));
  post("/runs/:id/stop", async (c) => stopRun({ ...(await bodyOf(c, requests.Stop)), ...runIn(c) }));
  post("/runs/:id/note", async (c) => actions.advise(runIn(c), (await bodyOf(c, requests.Note)).text));
  post("/runs/:id/respond", async (c) => actions.answer(host, viewIn(c), await bodyOf(c, requests.Respond)));
  post("/runs/:id/take/:deed", async (c) => {
    const { withUnpushed } = await bodyOf(c, requests.Delivering);
    return actions.take(host, viewIn(c), parse(requests.Deed, c.req.param()).deed, withUnpushed);
  });
  return api;
}
