import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { oneLine } from "@twokey/runs/internal";
import { checkSession, hasSession, startSession } from "@twokey/verify";
import * as z from "zod";
import { projectConfigPath } from "../../options/config.ts";
import { printLines, safeJson } from "../../terminal/print.ts";
import { isTrusted } from "../../trust/record.ts";
import { messageOf } from "../doctor/check.ts";
import { barAtBase } from "../verify/bar.ts";
import { HOOK_HOSTS, HOOK_SECONDS } from "./hosts.ts";
import { type HookReply, replyFor } from "./reply.ts";

const HookEvent = z.object({ session_id: z.string().min(1), hook_event_name: z.string(), cwd: z.string().optional() });
type HookEvent = z.infer<typeof HookEvent>;

const MARGIN_SECONDS = 120;

/** Answers one hook event of an agent's own session. It always exits 0, since to an agent an exit of 2 means "blocked". */
export async function hook(name = ""): Promise<number> {
  const reply = await replyTo(name).catch(
    (error): HookReply => ({ systemMessage: `twokey could not check this session: ${oneLine(messageOf(error))}` }),
  );
  if (reply) printLines(process.stdout, [safeJson(reply)]);
  return 0;
}

async function replyTo(name: string): Promise<HookReply | undefined> {
  if (process.env.TWOKEY_ROLE) return undefined;
  const host = Object.hasOwn(HOOK_HOSTS, name) ? HOOK_HOSTS[name] : undefined;
  if (!host) throw new Error(`\`twokey hook\` is followed by ${Object.keys(HOOK_HOSTS).join(", ")}`);
  if (process.stdin.isTTY) throw new Error("an agent calls this, once you have run `twokey init --hooks`");
  const event = HookEvent.safeParse(await json(process.stdin).catch(() => undefined)).data;
  if (!event) throw new Error("its standard input is no hook event");
  const isStop = event.hook_event_name === host.stop;
  if (!isStop && event.hook_event_name !== "SessionStart") return undefined;

  const id = `${name} ${event.session_id}`;
  if (hasSession(id)) {
    const signal = AbortSignal.timeout((HOOK_SECONDS - MARGIN_SECONDS) * 1000);
    return isStop ? replyFor(await checkSession(id, { signal })) : undefined;
  }
  const isSealed = await seal(id, event);
  return isSealed && isStop
    ? {
        systemMessage:
          "twokey did not see this session start, so the work so far is not checked. What follows will be.",
      }
    : undefined;
}

/** False in a project that the user has not trusted. */
async function seal(id: string, { cwd = process.cwd() }: HookEvent): Promise<boolean> {
  process.chdir(cwd);
  const config = projectConfigPath(process.cwd());
  if (!config || !isTrusted(config)) return false;
  const read = async (file: string) => (fs.existsSync(file) ? fs.readFileSync(file) : undefined);
  const { contract, timeoutMs, sandbox } = await barAtBase({}, undefined, { read });
  await startSession({ id, cwd: path.dirname(config), contract, timeoutMs, sandbox });
  return true;
}
