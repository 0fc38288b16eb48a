import { stripVTControlCharacters } from "node:util";
import { type AgentFailure, failureOf } from "@twokey/harness-kit";

const REMEDY = "Run `gemini` and sign in, or set GEMINI_API_KEY.";
const EXIT_NO_LOGIN = 41;
const EXIT_BAD_INPUT = 42;
const LAST_WORDS_LENGTH = 1000;

export interface Exit {
  code: number;
  stderr: string;
}

/** An API error's HTTP status is not in the output. It is the exit code, which holds only its low byte. */
export function failureOfError(message: string, { code }: Exit): AgentFailure {
  const status = code + 256;
  return failureOf({ message, status: status >= 400 ? status : undefined }, REMEDY);
}

/** Without a login it prints no event. */
export function failureOfStart({ code, stderr }: Exit): AgentFailure | undefined {
  if (code !== EXIT_NO_LOGIN) return undefined;
  const detail = stripVTControlCharacters(stderr).trim().slice(-LAST_WORDS_LENGTH);
  return { status: "unauthorized", detail, remedy: REMEDY };
}

export function isUnknownSession({ code, stderr }: Exit): boolean {
  return code === EXIT_BAD_INPUT && stderr.includes("Error resuming session");
}
