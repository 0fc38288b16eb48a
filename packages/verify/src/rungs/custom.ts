import path from "node:path";
import type { Check, RungResult } from "@twokey/core";
import * as z from "zod";
import type { Bench, Session } from "../bench.ts";
import { refusal } from "./command.ts";
import { signatureOf } from "./signature.ts";

/** Judges the tree that is set out in `cwd`. `message` is the worker's feedback. To throw is to give no verdict. */
export type CustomRung = (request: {
  cwd: string;
  /** What the contract gives it. */
  with: Readonly<Record<string, string>>;
  signal: AbortSignal;
}) => Promise<Verdict> | Verdict;

const Verdict = z.object({ status: z.enum(["pass", "fail"]), message: z.string().optional() });
type Verdict = z.infer<typeof Verdict>;

const LONGEST_MESSAGE = 12_000;

export async function customRung(
  bench: Bench,
  { venue }: Session,
  check: Extract<Check, { kind: "custom" }>,
): Promise<RungResult> {
  const name = { kind: "custom", command: check.name, against: "sealed" } as const;
  const judge = bench.rungs && Object.hasOwn(bench.rungs, check.name) ? bench.rungs[check.name] : undefined;
  if (!judge)
    return refusal(name, { code: "threw", detail: "only the program that sealed the contract has this rung" });
  bench.onRung?.(name);
  const began = performance.now();
  const over = new AbortController();
  const signal = AbortSignal.any([bench.signal, over.signal]);
  const timer = setTimeout(() => over.abort(), bench.timeoutMs);
  try {
    // One that ignores its signal is left behind.
    const cut = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    const request = { cwd: path.join(venue.root, venue.folder), with: check.with ?? {}, signal };
    const { status, message = "" } = Verdict.parse(await Promise.race([cut, (async () => judge(request))()]));
    const rung = { ...name, status, durationMs: Math.round(performance.now() - began) };
    if (status === "pass") return rung;
    const stdout = venue.toProject(message.slice(0, LONGEST_MESSAGE));
    return {
      ...rung,
      fault: { code: "refused" },
      output: { stdout, stderr: "" },
      signature: signatureOf(check.name, stdout.split("\n")),
    };
  } catch (error) {
    bench.signal.throwIfAborted();
    if (over.signal.aborted) return refusal(name, { code: "timeout", afterMs: bench.timeoutMs });
    const detail =
      error instanceof z.ZodError ? 'it returned no status of "pass" or "fail"' : String(error).slice(0, 1000);
    return refusal(name, { code: "threw", detail });
  } finally {
    clearTimeout(timer);
  }
}
