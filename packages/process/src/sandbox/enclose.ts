import fs from "node:fs";
import path from "node:path";
import { findProgram } from "../find-program.ts";
import { assertRunnable, type Invocation } from "../launch.ts";
import { Booth } from "./booth.ts";
import { bwrap } from "./kinds/bwrap.ts";
import { container } from "./kinds/container.ts";
import { firejail } from "./kinds/firejail.ts";
import { withWorkingOverlays } from "./kinds/overlays.ts";
import { seatbelt } from "./kinds/seatbelt.ts";
import { bridged } from "./network/bridge.ts";
import { loopbackPorts, parseAddress } from "./network/hosts.ts";
import { startProxy } from "./network/proxy.ts";
import { settle } from "./rules.ts";
import type { Sandbox, SandboxKind, SettledRule, Wrapper } from "./sandbox.ts";
import { succeeds } from "./succeeds.ts";

export const WRAPPERS: Readonly<Record<SandboxKind, Wrapper>> = { bwrap, seatbelt, firejail, container };

/** Variables that would have the wrapper itself, which runs outside, load code from a folder that is writable inside. */
const LOADER_VARIABLE = /^(?:LD_|DYLD_|GCONV_PATH$)/;
const END_MS = 30_000;

/** A command inside its sandbox, ready to start. */
export interface Enclosure {
  invocation: Invocation;
  /** Whether the sandbox got as far as the command. */
  hasArrived(): boolean;
  /** Never throws. */
  close(): Promise<void>;
}

/** Throws an error that names the cause when the command cannot be confined. */
export async function enclose(invocation: Invocation, sandbox: Sandbox): Promise<Enclosure> {
  const { kind, network, image } = sandbox;
  const wrapper = WRAPPERS[kind];
  const program = programOf(wrapper);
  if (kind !== "container") assertRunnable(invocation);
  if (typeof network !== "string" && kind !== "bwrap") throw new Error("only bwrap can enforce a list of hosts");
  const booth = new Booth();
  let stopProxy: (() => void) | undefined;
  const close = () => {
    stopProxy?.();
    return booth.remove();
  };

  try {
    const rules = await rulesFor(sandbox, program, booth);
    const variables = Object.entries({ ...invocation.env, ...sandbox.env });
    const loader = variables.filter(([name, value]) => LOADER_VARIABLE.test(name) && value !== undefined);
    const handOver = loader.length > 0 ? ["/usr/bin/env", ...loader.map((pair) => pair.join("="))] : [];
    const others = Object.fromEntries(variables.filter(([name]) => !LOADER_VARIABLE.test(name)));
    let inner: { argv: string[]; env: Invocation["env"] } = {
      argv: [...handOver, ...booth.announced([invocation.command, ...(invocation.args ?? [])])],
      env: { ...others, ...scratchEnv(booth.temp, rules) },
    };
    if (typeof network !== "string") {
      const allowed = network.flatMap((host) => parseAddress(host) ?? []);
      stopProxy = await startProxy(booth.socket, allowed);
      inner = bridged(inner, booth.socket, loopbackPorts(allowed));
    }
    const { id } = booth;
    const cwd = fs.realpathSync(invocation.cwd);
    const args = wrapper.args({ ...inner, cwd, rules, image, id, program, hasNetwork: network === "allow" });
    return {
      invocation: { ...invocation, command: program, args, env: inner.env },
      hasArrived: () => booth.hasArrived,
      async close() {
        if (wrapper.endArgs) await succeeds(program, wrapper.endArgs(id), END_MS);
        await close();
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

const found = new Map<string, string>();

/** Looked up once, and never in `node_modules`, where a confined command could put a program of the same name. */
function programOf({ programs }: Wrapper): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const trusted = folders.filter((folder) => path.isAbsolute(folder) && !/\/(?:node_modules|\.?venv)\//.test(folder));
  const where = { cwd: "/", path: trusted.join(path.delimiter) };
  const key = `${programs} ${where.path}`;
  const program = found.get(key) ?? programs.map((name) => findProgram(name, where)).find(Boolean);
  if (!program) throw new Error(`${programs.join(" or ")} is not on PATH`);
  found.set(key, program);
  return program;
}

async function rulesFor({ kind, paths }: Sandbox, program: string, booth: Booth): Promise<SettledRule[]> {
  const asked = settle([...paths, ...booth.rules]);
  const rules =
    kind === "bwrap" ? await withWorkingOverlays(program, asked) : asked.map(({ overlay: _, ...rule }) => rule);
  return rules.map((rule) =>
    rule.access === "hide" && !rule.isFolder ? { ...rule, cover: booth.cover(rule.standIn ?? "") } : rule,
  );
}

/** With no overlay on them, the usual caches are read-only, and some tools will not run without one. */
function scratchEnv(temp: string, rules: readonly SettledRule[]): Record<string, string> {
  const cache = path.join(temp, "cache");
  const caches = { XDG_CACHE_HOME: cache, GOCACHE: `${cache}/go-build`, npm_config_cache: `${cache}/npm` };
  // Claude Code does not go by TMPDIR, and its own /tmp/claude-UID is read-only too.
  return {
    TMPDIR: temp,
    TMP: temp,
    TEMP: temp,
    CLAUDE_CODE_TMPDIR: temp,
    ...(!rules.some(({ overlay }) => overlay) && caches),
  };
}
