export { Fence } from "@twokey/contract/internal";
export {
  describeCaveat,
  describeCheck,
  describeDivergence,
  describeFailedCall,
  describeFault,
  describeFinding,
  describeObjection,
  describeRung,
  listOf,
} from "@twokey/core/internal";
export { type Report, readJUnit, readOutput } from "@twokey/ecosystems";
export { arbiterPrompt } from "./amendments/arbiter-prompt.ts";
export { readAllowances } from "./amendments/arbiter-reply.ts";
export { type Bar, previewBar, readBar } from "./bar.ts";
export type { VerifyHost } from "./change/judge.ts";
export type { VerifyResult } from "./change/result.ts";
export { type ChangeRequest, verifyChange } from "./change/verify-change.ts";
export { takeBaseline } from "./ladder/baseline.ts";
export { runLadder } from "./ladder/ladder.ts";
export { type ReceiptRequest, verifyReceipt } from "./receipt/verify-receipt.ts";
export { convene } from "./review/panel.ts";
export type { VerifyContext } from "./run/context.ts";
export { checkSession, hasSession, type SessionCheck, type SessionStart, startSession } from "./session/session.ts";
