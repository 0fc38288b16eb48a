import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { wrapped } from "../../apps/cli/src/terminal/text.ts";
import type { Scenario } from "../support/scenario.ts";

/** `<!-- from A -->` or `<!-- from A to B -->` before a block cuts its outputs to the lines from A, and before B. */
const BLOCK = /(?:<!-- from (\w+)(?: to (\w+))? -->\n\n)?```console\n(\$ [\s\S]*?)```/g;
const IDS = ["6599c1d2e0", "b41f07a9c3", "2d8e55f1ab", "e7a03c64d9", "90bc2e7f15", "4a6d18e3b7"];

/** Types each `$` line of a page's console blocks at a terminal, and returns the page with what they printed. */
export async function withTranscripts(page: string, scenario: Scenario) {
  const ids = new Map<string, string>();
  const shownId = (real: string) => ids.get(real) ?? ids.set(real, IDS[ids.size]).get(real);
  let [result, end] = ["", 0];
  for (const match of page.matchAll(BLOCK)) {
    const [whole, from, to, block] = match;
    let transcript = "";
    for (const [line, command] of block.matchAll(/^\$ (.*)\n/gm)) {
      const typed = [...ids].reduce((text, [real, shown]) => text.replaceAll(shown, real), command);
      const printed = steady(await type(typed, scenario), scenario).replace(/\b[0-9a-f]{10}\b/g, shownId);
      transcript += line + cut(printed, from, to);
    }
    result += page.slice(end, match.index) + whole.replace(block, () => transcript);
    end = match.index + whole.length;
  }
  return result + page.slice(end);
}

/** It says yes to every question. */
async function type(command: string, { root, env }: Scenario) {
  const child = spawn("script", ["-qec", `stty rows 50 cols 100; ${command}`, "/dev/null"], {
    cwd: root,
    env: { ...env, TERM: "dumb", SHELL: "/bin/sh", GIT_PAGER: "cat" },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
    if (/\[y\/N\] $/.test(stripVTControlCharacters(screen))) child.stdin.write("y\n");
  });
  await once(child, "close");
  const text = stripVTControlCharacters(screen)
    .replace(/[ \r]*\n/g, "\n")
    .trim();
  return text && `${text}\n`;
}

function cut(printed: string, from?: string, to?: string) {
  const [start, end] = [from, to].map((word) => (word ? printed.search(new RegExp(`^${word}`, "m")) : -1));
  return `${start > 0 ? "...\n" : ""}${printed.slice(Math.max(start, 0), end < 0 ? undefined : end)}${end < 0 ? "" : "...\n"}`;
}

/** Takes out what differs from one run to the next, and wraps as twokey does at a terminal that is not dumb. */
function steady(text: string, { env }: Scenario) {
  return text
    .replaceAll(env.HOME, "~")
    .replace(/~\/\.local\/state\/twokey\/\S+\//g, "~/.local/state/twokey/.../")
    .replace(/^(Time +)[^,]+/gm, (_, label) => `${label}3s`)
    .replace(/^.{101,}/gm, (line) => {
      const indent = /^(?:.{11} (?=\S)| +)/.exec(line)?.[0] ?? "";
      const hanging = /^[A-Z]{4}/.test(line) ? 0 : indent.length;
      return (
        line.slice(0, hanging) +
        wrapped(line.slice(hanging), { columns: 100 }, hanging).join(`\n${" ".repeat(hanging)}`)
      );
    });
}
