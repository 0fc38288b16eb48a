import path from "node:path";
import type { Check, RungResult } from "@twokey/core";
import { checksOf } from "@twokey/core/internal";
import * as z from "zod";
import type { VerifyContext } from "../run/context.ts";
import { Verdict } from "../run/custom-rung.ts";
import { refusal, type Venue } from "../run/execute.ts";
import { signatureOf } from "../run/signature.ts";
import type { Rung, StageInput } from "./rung.ts";

const LONGEST_MESSAGE = 12_000;

/** A function of the embedding program's judges the tree. */
export const customRung: Rung<StageInput> = {
  async *judge({ context, venue, isBaseline }) {
    for (const check of isBaseline ? [] : checksOf(context.bar.contract, "custom"))
      yield await ask(context, venue, check);
  },
};

async function ask(
  context: VerifyContext,
  venue: Venue,
  check: Extract<Check, { kind: "custom" }>,
): Promise<RungResult> {
  const name = { kind: "custom", command: check.name, against: "sealed" } as const;
  const judge = context.rungs && Object.hasOwn(context.rungs, check.name) ? context.rungs[check.name] : undefined;
  if (!judge)
    return refusal(name, { code: "threw", detail: "only the program that sealed the contract has this rung" });
  context.onRung?.(name);
  const began = performance.now();
  const over = new AbortController();
  const signal = AbortSignal.any([context.signal, over.signal]);
  const timer = setTimeout(() => over.abort(), context.timeoutMs);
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
    context.signal.throwIfAborted();
    if (over.signal.aborted) return refusal(name, { code: "timeout", afterMs: context.timeoutMs });
    const detail =
      error instanceof z.ZodError ? 'it returned no status of "pass" or "fail"' : String(error).slice(0, 1000);
    return refusal(name, { code: "threw", detail });
  } finally {
    clearTimeout(timer);
  }
}
