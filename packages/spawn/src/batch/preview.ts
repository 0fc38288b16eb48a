import { nearestOf } from "@twokey/contract/internal";
import type { PlanTask } from "@twokey/core/internal";
import { type Fault, listed, shown } from "../fault.ts";
import { cyclesOf } from "../graph.ts";
import { faultInId, keyOf } from "../invocation.ts";
import { waitForInputs } from "../task/data-flow.ts";
import type { JobTask } from "../task/task.ts";
import type { Catalogue } from "../template/catalogue.ts";
import { expand } from "../template/expand.ts";
import { discover, type Request } from "./discover.ts";
import { faultInDepth, faultsInCount, type Limits } from "./limits.ts";

export interface AppliedChild {
  key: string;
  hasStarted: boolean;
  dependsOn: readonly string[];
}

export interface BatchRequest {
  spawnDir: string;
  /** Also searched for a manifest. */
  taskDir?: string;
  catalogue: Catalogue;
  /** This parent's children so far, by local id. */
  applied: ReadonlyMap<string, AppliedChild>;
  /** The parent's vars. They fill the params that an invocation leaves out. */
  inherited?: Readonly<Record<string, string>>;
  defaultTemplate?: string;
  /** Finished tasks that a `depends_on` may name. */
  outside?: Iterable<string>;
  limits?: Limits;
}

export interface Row {
  id: string;
  file: string;
  template?: string;
  note?: string;
  faults: Fault[];
  /** How it stands to what is applied. */
  change: "new" | "replaced" | "unchanged";
  key?: string;
  task?: JobTask;
}

export interface Batch {
  isAccepted: boolean;
  /** The new and the replaced, with local ids. None when it is rejected. */
  children: { key: string; template: string; task: PlanTask }[];
  /** Applied, not started, and no longer asked for. None when it is rejected. */
  withdrawn: string[];
  /** The good rows. */
  previewed: number;
  /** The bad rows, with the faults that belong to no child as one. */
  rejected: number;
  idempotent: number;
  rows: Row[];
  /** Those that belong to no child. */
  faults: Fault[];
  warnings: string[];
  /** Of what the body wrote. */
  digest: string;
  /** Each child's folder, with the reports that it held. */
  folders: ReadonlyMap<string, readonly string[]>;
  /** Started, and no longer asked for. */
  kept: string[];
}

/** Suggestions cost a search of all siblings each, so a batch gets only so many. */
const MOST_HINTS = 50;

/** Judges all that is in a spawn folder. It writes nothing, and bad input is a fault in the result. */
export function previewBatch(request: BatchRequest): Batch {
  const { spawnDir, taskDir, defaultTemplate, applied, limits = {} } = request;
  const { requests, faults, warnings, folders, digest } = discover(spawnDir, taskDir, defaultTemplate);
  const asked = new Set(requests.map(({ id }) => id));
  const gone = [...applied].filter(([id]) => !asked.has(id));
  const kept = gone.filter(([, { hasStarted }]) => hasStarted).map(([id]) => id);
  const withdrawn = new Set(gone.filter(([, { hasStarted }]) => !hasStarted).map(([id]) => id));
  const rows = requests.map((each) => rowOf(each, request, withdrawn));
  refuseClashes(rows, kept);
  const graph = link(rows, requests, kept, request);
  const added = rows.filter(({ change }) => change === "new").length - withdrawn.size;
  faults.push(...faultsInCount(rows.length + kept.length, added, limits));

  const good = rows.filter((row) => row.faults.length === 0);
  const rejected = rows.length - good.length + Math.min(faults.length, 1);
  const isAccepted = rejected === 0;
  const children = (isAccepted ? rows : []).flatMap(({ change, key = "", template = "", task }) =>
    change !== "unchanged" && task ? [{ key, template, task }] : [],
  );
  waitForInputs(
    children.map(({ task }) => task),
    rows.flatMap(({ task }) => task ?? []),
    graph,
  );
  return {
    isAccepted,
    children,
    withdrawn: isAccepted ? [...withdrawn] : [],
    previewed: good.length,
    rejected,
    idempotent: isAccepted ? rows.length - children.length : 0,
    rows,
    faults,
    warnings: warnings.concat(sharedOutputs(good, request.catalogue)),
    digest,
    folders,
    kept,
  };
}

function rowOf({ id, file, invocation, faults }: Request, request: BatchRequest, withdrawn: ReadonlySet<string>): Row {
  const { catalogue, applied, inherited = {}, limits = {} } = request;
  const before = applied.get(id);
  const row: Row = {
    id,
    file,
    template: invocation?.template,
    note: invocation?.note,
    faults,
    change: before ? "replaced" : "new",
  };
  const badId = before ? undefined : faultInId(id, limits.idLength);
  if (badId) faults.push(badId);
  if (!invocation?.template || !invocation.isWhole) return row;
  row.key = keyOf(invocation);
  const isSame = before?.key === row.key;
  if (isSame && (before.hasStarted || !before.dependsOn.some((other) => withdrawn.has(other))))
    row.change = "unchanged";
  // What is applied stays so, whatever has become of its template or of what it inherits.
  const isSettled = row.change === "unchanged";
  row.task = expand(id, invocation, catalogue, invocation.inheritsNothing ? {} : inherited, isSettled ? [] : faults);
  if (before?.hasStarted && !isSame) {
    const fix = "put the invocation back as it was, and ask for the new work under another id";
    faults.push({ code: "duplicate-id", message: `${id} has already started from a different invocation`, fix });
  }
  const tooDeep = !isSettled && row.task && faultInDepth(row.task, limits);
  if (tooDeep) faults.push(tooDeep);
  return row;
}

function refuseClashes(rows: readonly Row[], kept: readonly string[]): void {
  const settled = kept.concat(rows.filter(({ change }) => change !== "new").map(({ id }) => id));
  const taken = new Map(settled.map((id) => [id.toLowerCase(), id]));
  for (const { id, faults } of rows) {
    const other = taken.get(id.toLowerCase()) ?? id;
    taken.set(id.toLowerCase(), other);
    if (other !== id)
      faults.push({
        code: "duplicate-id",
        message: `${shown(id)} and ${shown(other)} differ only in case`,
        fix: "rename one",
      });
  }
}

/** Settles what each row waits for, and returns the graph of all the children. */
function link(
  rows: readonly Row[],
  requests: readonly Request[],
  kept: readonly string[],
  { applied, outside }: BatchRequest,
): Map<string, readonly string[]> {
  const graph = new Map<string, readonly string[]>(kept.map((id) => [id, applied.get(id)?.dependsOn ?? []]));
  for (const { id } of rows) graph.set(id, []);
  const met = new Set(outside);
  let hints = MOST_HINTS;
  for (const [index, { id, task, change, faults }] of rows.entries()) {
    const named =
      change === "unchanged"
        ? []
        : [...new Set([...(requests[index]?.invocation?.dependsOn ?? []), ...(task?.dependsOn ?? [])])];
    const siblings = named.filter((other) => graph.has(other));
    for (const other of named.filter((name) => !graph.has(name) && !met.has(name))) {
      const hint =
        hints-- > 0
          ? nearestOf(
              other,
              [...graph.keys()].filter((name) => name !== id),
            )
          : undefined;
      const otherwise = other.includes(",")
        ? `write several as a list: [${other}]`
        : `take it out of depends_on, or write ${other}/spawn.yml`;
      const fix = hint ? `in depends_on, change it to ${hint}` : otherwise;
      faults.push({ code: "unknown-dependency", message: `no sibling has the id ${shown(other)}`, fix, hint });
    }
    if (task) task.dependsOn = siblings;
    graph.set(id, change === "unchanged" ? (applied.get(id)?.dependsOn ?? []) : siblings);
  }
  const cycles = cyclesOf(graph);
  for (const { id, faults } of rows) {
    const cycle = cycles.get(id);
    if (cycle)
      faults.push({
        code: "dependency-cycle",
        message: `it waits for itself, through the cycle ${cycle}`,
        fix: "take one of these out of a depends_on",
      });
  }
  return graph;
}

function sharedOutputs(rows: readonly Row[], catalogue: Catalogue): string[] {
  const writers = new Map<string, string[]>();
  for (const { id, template = "", task } of rows) {
    if (catalogue.get(template)?.compiled?.sharesOutputs) continue;
    for (const { path } of task?.job.outputs ?? []) {
      const what = `${path} (${template})`;
      if (!writers.get(what)?.push(id)) writers.set(what, [id]);
    }
  }
  return [...writers].flatMap(([what, ids]) =>
    ids.length > 1 ? `sibling-output-collision: ${listed(ids, 5)} each write ${what}` : [],
  );
}
