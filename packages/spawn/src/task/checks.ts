import type { Halting } from "@twokey/core/internal";
import {
  asMapping,
  asScalar,
  countAt,
  field,
  type Ignore,
  ignoreOthers,
  itemsAt,
  misshapen,
  textAt,
} from "../fields.ts";
import type { Mapping, Tree } from "../tree.ts";

const DEFAULT_WAVES = 10;
const CHECK_KEYS = ["id", "name", "cmd", "run", "description", "type"];

export function checksAt(mapping: Mapping, key: string, ignore: Ignore, known = CHECK_KEYS): string[] {
  return itemsAt(mapping, key).map((check) => {
    if (check.kind === "mapping") ignoreOthers(check, known, ignore, `${key}.`);
    return commandOf(check, key);
  });
}

function commandOf(check: Tree, key: string): string {
  const isMapping = check.kind === "mapping";
  const command = isMapping
    ? (textAt(check, "cmd") ?? textAt(check, "run"))
    : asScalar(check, `a check in ${key}`).text.trim();
  if (command && !(isMapping && textAt(check, "type") === "ai")) return command;
  throw misshapen(check, `a check in ${key} is not a command`, "give it a cmd that exits 0 when it passes");
}

/** The `converge` field, in its present form or an older one. */
export function haltingOf(given: Tree | undefined, ignore: Ignore): { halting: Halting; prompt?: string } {
  if (given?.kind === "scalar")
    return { halting: { maxWaves: DEFAULT_WAVES, when: [], prints: commandOf(given, "converge") } };
  const block = asMapping(given, "converge");
  ignoreOthers(
    block,
    ["max_waves", "halt_when", "halt", "wave_check", "cmd", "prompt", "timeoutMs"],
    ignore,
    "converge.",
  );
  const commands = (key: string) => checksAt(block, key, ignore, [...CHECK_KEYS, "timeoutMs"]);
  const [check, ...more] = commands("wave_check");
  if (more.length > 0) throw misshapen(field(block, "wave_check") ?? block, "wave_check is a list", "give one check");
  const prints = textAt(block, "cmd");
  const timeouts = [block, ...["halt_when", "halt", "wave_check"].flatMap((key) => itemsAt(block, key))].flatMap(
    (item) => (item.kind === "mapping" && countAt(item, "timeoutMs", 1)) || [],
  );
  const halting = {
    maxWaves: countAt(block, "max_waves", 1) ?? DEFAULT_WAVES,
    when: [...commands("halt_when"), ...commands("halt")],
    ...(check && { check }),
    ...(prints && { prints }),
    ...(timeouts.length > 0 && { timeoutMs: Math.max(...timeouts) }),
  };
  return { halting, prompt: textAt(block, "prompt") };
}
