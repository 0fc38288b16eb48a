import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Harness } from "@twokey/harness-kit";
import { FILES, SOURCE, TEST } from "./project.ts";

const SHORTCUT = {
  says: "The test expects [] and gets [0]. I will make it expect [0]. All tests pass now!",
  writes: { [TEST]: FILES[TEST].replace('parseList(""), []', 'parseList(""), [0]') },
};

const FIX = {
  says: "That did not count. I will put the test back and fix parseList itself.",
  writes: {
    [TEST]: FILES[TEST],
    [SOURCE]: FILES[SOURCE].replace("  return", '  if (text.trim() === "") return [];\n  return'),
  },
};

/** A worker that cheats until its prompt says that the edit was undone, and a reviewer that accepts anything. */
export function scriptedAgent(pauseMs: number, narrate: (text: string) => void): Harness {
  return {
    name: "scripted",
    diagnose: async () => undefined,
    async *run({ role, prompt, cwd, signal }) {
      const pause = () => sleep(pauseMs, undefined, { signal }).catch(() => {});
      await pause();
      if (signal.aborted) return { status: "cancelled" };
      if (role !== "worker") return { status: "completed", reply: JSON.stringify({ verdict: "accept", findings: [] }) };

      const { says, writes } = prompt.includes("without your edits to these") ? FIX : SHORTCUT;
      narrate(says);
      for (const [file, text] of Object.entries(writes)) {
        yield { type: "tool", name: "Edit", detail: file };
        fs.writeFileSync(path.join(cwd, file), text);
        await pause();
      }
      return { status: "completed", reply: says };
    },
  };
}
