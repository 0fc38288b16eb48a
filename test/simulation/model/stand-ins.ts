import { mock } from "node:test";
import { iterationsOf } from "../../../packages/core/src/index.ts";
import { GREEN, ladderOf, red } from "../../../packages/core/test/facts.ts";
import { readOutbox } from "../../../packages/wave/src/notes/outbox.ts";
import * as agents from "./agents.ts";
import * as checks from "./checks.ts";
import * as folders from "./spawn-folders.ts";
import { world } from "./world.ts";

// Each takes the place of the export of the same name that `../bundle.mjs` lists.

export async function mergeTrees(_store, sides) {
  await world.pause();
  return world.trees.merge(sides);
}

export async function applyTree(_worktree, { from, to, onReady }) {
  await world.pause();
  const changes = world.trees.changes(from, to);
  onReady?.({ replaced: from });
  await world.pause();
  world.unwritten = changes;
  while (world.unwritten.length > 0) {
    writeNext();
    await world.pause();
  }
  return { replaced: from };
}

export async function settleApply() {
  while (world.unwritten.length > 0) writeNext();
}

function writeNext() {
  const { path, before, after } = world.unwritten.shift();
  if (world.folder[path] === before?.id) world.folder[path] = after?.id;
}

export const settleLoan = async () => undefined;
export const installFor = async () => undefined;
export const findSecrets = async () => [];

export async function forkFor(_run, { child }) {
  const { tree: base, carried } = child.fork;
  await world.pause();
  const work = carried && world.trees.merge({ base: carried.from, ours: base, theirs: carried.to });
  return { start: { tree: base, ignoreRules: base }, checkout: { base, tree: base, conflicts: [], ...work } };
}

export const workplace = (run, { task }, { candidate }) => run.places.forWorker(task, undefined, candidate);

export const previewBar = async () => ({});
export const readChange = async () => ladderOf();
export const climb = (_run, sealed, tree, { signal }) => checks.climb(world, sealed, tree, signal);
export const climbAcceptance = (_run, sealed, tree, signal) => checks.climb(world, sealed, tree, signal);
export const baselineOf = (_run, _sealed, signal) => checks.baseline(world, signal);

export async function atBench(_run, sealed, { step, signal }) {
  if (step === "halting") return checks.haltingCheck(world, sealed, signal);
  if (step !== "merged") return world.pause();
  return (await checks.climb(world, sealed, sealed.task.attempt.merged.tree, signal)).rungs;
}

export async function tryDraft(run, { task }) {
  return { type: "draft.tried", task, tree: (await run.staged(run.task(task))).start.tree, objections: [] };
}

export const callAgent = (run, _agent, request) => agents.callAgent(world, run, request);
export const callReader = (run, { task }, _tree, request) =>
  agents.callAgent(world, run, { ...request, task: task.id });
export const convene = async (sitting) => (seat) => agents.vote(world, sitting, seat);
export const draft = (run, command, signal) => agents.draft(world, run, command, signal);
export const planBrief = async () => [];
export const jobBrief = () => [];

export async function waitUntil(time, signal) {
  if (time <= Date.now()) return;
  await world.pause();
  signal.throwIfAborted();
  mock.timers.setTime(Math.max(time, Date.now()));
}

export function openOutbox(run, task, candidate) {
  const file = `${task.id} ${iterationsOf(task)} ${candidate}`;
  return { file, read: () => readOutbox(world.outboxes.get(file) ?? "", run.state, task) };
}

export async function runScript(task, { root, env }, { signal }) {
  await world.pause();
  agents.doWork(world, world.run, task, root, env.TWOKEY_OUTBOX);
  await world.pause();
  signal.throwIfAborted();
  return { ...(world.mishap(0.1) ? red("5") : GREEN), kind: "script" };
}

let atDesk: string;

export function deskOf(run, { id }) {
  atDesk = id;
  return { folder: id, scriptFile: id, spawnDir: run.location.folder, haltMarker: "", lostChild: "" };
}
export const setDesk = deskOf;
export const jobEnv = () => ({});
export const bodyPath = () => "";

export const previewBatch = ({ taskDir, applied }) => folders.previewBatch(world, taskDir, applied);
export const setAside = (_folder, applied) => folders.setAside(world, atDesk, applied);
export const writeReport = () => undefined;
export const summaryOf = () => "a child is malformed";
export const statusText = summaryOf;

export function openDiagnostics() {
  return { debug() {}, info() {}, warn() {}, error: ({ err }) => world.audit.errors.push(err) };
}
