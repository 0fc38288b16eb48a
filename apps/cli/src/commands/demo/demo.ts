import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { startRun } from "@twokey/engine";
import { execaSync } from "execa";
import type { Options } from "../../options/parse.ts";
import { attend } from "../../terminal/attend.ts";
import { printLines } from "../../terminal/print.ts";
import { scriptedAgent } from "./agent.ts";
import { FILES, GOAL } from "./project.ts";

const INTRODUCTION = [
  "This is a real run in a temporary repository. Only the agents are scripted:",
  "the worker tries a shortcut first, and the reviewer would accept anything.",
  "",
];

const NEXT_STEP = {
  advice: "The temporary repository is removed. Try it on a project of your own:",
  command: 'twokey "<goal>" --verify-cmd "npm test"',
};

export async function demo({ json }: Options): Promise<number> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-demo-"));
  try {
    const cwd = createRepository(path.join(scratch, "demo"));
    printLines(process.stderr, INTRODUCTION);
    const request = {
      cwd,
      contract: { goal: GOAL, checks: ["node --test"] },
      settings: { worker: { harness: "scripted" }, autonomous: true },
    };
    // The check must find the Node that runs twokey, even if no other is on PATH.
    process.env.PATH = `${path.dirname(process.execPath)}:${process.env.PATH}`;
    return await attend({ json, next: NEXT_STEP }, async (host, say) => {
      const agent = scriptedAgent(process.stderr.isTTY ? 900 : 0, say);
      const result = await startRun(request, { ...host, harness: () => agent, home: path.join(scratch, "state") });
      // The receipt goes with the temporary repository.
      return { ...result, receiptPath: null };
    });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function createRepository(folder: string): string {
  for (const [file, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  // If git is missing or too old, the engine says so.
  execaSync("git", ["init", "--quiet", "--template="], {
    cwd: folder,
    env: { PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  return folder;
}
