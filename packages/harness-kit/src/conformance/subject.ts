import type { Usage } from "@twokey/core";
import type { Harness, TurnRequest } from "../harness.ts";

/** What the agent behind a harness is made to do. */
export type Scene =
  /** It answers with `text`. With `noisy`, unknown and garbled events come among the real ones. */
  | { act: "reply"; text: string; noisy?: boolean }
  /** It takes the prompt, and then says nothing until it is ended. */
  | { act: "hang" }
  /** It dies, or its endpoint fails for good. */
  | { act: "crash" }
  /** It ends without an error, having said only nonsense, or only the first part of an answer. */
  | { act: "garble" | "break-off" }
  | { act: "reject-key" | "limit" };

export interface Stage {
  harness: Harness;
  /** What a request needs to reach the stand-in. */
  request?: Pick<TurnRequest, "env" | "model">;
  /** What a reply is billed; absent for an agent that reports no usage. */
  usage?: Usage;
  /** All that the agent has been given so far. It holds the prompt once that has arrived. */
  heard(): string;
  /** Whether a process or a connection of the call is still there. */
  isBusy(): boolean;
  close?(): void | Promise<void>;
}

/** An adapter under test, with a stand-in for its agent. */
export interface ConformanceSubject {
  /** Scenes that cannot happen to this agent. One whose output is plain text has none that is garbled. */
  without?: readonly ("garble" | "break-off" | "noise" | "reject-key" | "limit")[];
  /** `folder` is empty, and is removed afterwards. */
  stage(scene: Scene, folder: string): Stage | Promise<Stage>;
}
