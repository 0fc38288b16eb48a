import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { applyEdits, type JSONPath, modify, type ParseError, parse } from "jsonc-parser";
import * as z from "zod";
import { messageOf } from "../doctor/check.ts";
import { HOOK_HOSTS, hooksFor } from "../hook/hosts.ts";
import { destination, type Outcome, replaceFile } from "./install.ts";

const Entry = z.object({ hooks: z.array(z.object({ command: z.string().optional() })).catch([]) });
const HookSettings = z.object({ hooks: z.record(z.string(), z.unknown()).optional() });

/** Adds twokey's hooks to each agent's settings, or takes them out. All else in those files stays as it was written. */
export function settleHooks(
  root: string,
  names: readonly string[],
  { remove, dryRun }: { remove: boolean; dryRun: boolean },
): Outcome[] {
  // All are read before any is written, so that a broken file stops it with nothing changed.
  const plans = Object.entries(HOOK_HOSTS)
    .filter(([name]) => names.includes(name))
    .map(([name, host]) => {
      const file = destination(path.join(root, host.file));
      if (!file.startsWith(path.join(root, "/")))
        throw new UsageError(`${host.file} is a link that leads out of the project`);
      const before = fs.existsSync(file) ? textOf(file) : undefined;
      const [, mark = "", text = ""] = /^(\uFEFF?)(.*)$/s.exec(before ?? "") ?? [];
      const edit = (edited: string, [event, entry]: [string, object]) =>
        withHook(edited, { file, name, event, entry: remove ? undefined : entry });
      const start = text.trim() ? text : "{}\n";
      const edited = Object.entries(hooksFor(name, host)).reduce(edit, start);
      return {
        host,
        file,
        before,
        after: edited === start ? before : /^\{\s*\}\s*$/.test(edited) ? undefined : mark + edited,
      };
    });
  return plans.flatMap(({ host, file, before, after }): Outcome[] => {
    if (after === before) return remove ? [] : [{ path: host.file, action: "unchanged" }];
    if (!dryRun) write(file, after);
    if (remove) return [{ path: host.file, action: "removed", note: after === undefined ? undefined : "its hooks" }];
    return [{ path: host.file, action: before === undefined ? "created" : "updated", note: host.note }];
  });
}

/** With no `entry`, it takes ours out, and whatever holds nothing then. */
function withHook(
  text: string,
  { file, name, event, entry }: { file: string; name: string; event: string; entry?: object },
): string {
  const errors: ParseError[] = [];
  const { data } = HookSettings.safeParse(parse(text, errors, { allowTrailingComma: true }));
  const entries = z.array(Entry).safeParse(data?.hooks?.[event] ?? []).data;
  if (!data || !entries || errors.length > 0) {
    const line = errors[0] ? `:${text.slice(0, errors[0].offset).split("\n").length}` : "";
    throw new UsageError(`${file}${line} is not JSON with hooks as the agent reads them; mend it, and run this again`);
  }
  const isOurs = ({ command }: { command?: string }) => command?.endsWith(`twokey hook ${name}`) === true;
  const index = entries.findIndex(({ hooks }) => hooks.some(isOurs));
  if ((index !== -1) === (entry !== undefined)) return text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  const edit = (keys: JSONPath, value?: object) => applyEdits(text, modify(text, keys, value, { formattingOptions }));
  if (entry) return edit(["hooks", event, -1], entry);
  const hooks = entries[index]?.hooks ?? [];
  if (hooks.length > 1) return edit(["hooks", event, index, "hooks", hooks.findIndex(isOurs)]);
  if (entries.length > 1) return edit(["hooks", event, index]);
  return edit(Object.keys(data.hooks ?? {}).length > 1 ? ["hooks", event] : ["hooks"]);
}

function textOf(file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
  } catch (error) {
    throw new UsageError(`cannot read ${file} as UTF-8: ${messageOf(error)}`);
  }
}

function write(file: string, text: string | undefined): void {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true });
  if (text === undefined) fs.rmSync(file);
  else replaceFile(file, Buffer.from(text).toString("latin1"));
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}
