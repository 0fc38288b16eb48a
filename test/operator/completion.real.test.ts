import { expect, test } from "vitest";
import { COMMANDS } from "../../apps/cli/src/options/commands.ts";
import { CLI } from "../support/scenario.ts";
import { bare } from "./bare.ts";

const LINES = {
  doc: "doctor",
  "runs sho": "runs show",
  "runs show la": "runs show last",
  "runs list --j": "runs list --json",
  "runs list --stre": "runs list --stre",
  "--verify-cmd runs --stre": "--verify-cmd runs --stream",
  "run 'a goal' --mode ba": "run 'a goal' --mode batch",
  "--log-level=de": "--log-level=debug",
  "--harness cod": "--harness codex",
  "--contract REA": "--contract README.md",
  "--model REA": "--model REA",
  "playbook run bo": "playbook run book/",
  "contract show REA": "contract show README.md",
  "completion z": "completion zsh",
  ...Object.fromEntries(Object.keys(COMMANDS).map((name) => [`${name} --hel`, `${name} --help`])),
};

const SETUP = {
  bash: ["bash --norc -i", "source ../completion"],
  zsh: ["zsh -f -i", "autoload compinit; compinit -u -D; source ../completion"],
};

function withScript(shell) {
  const files = { "README.md": "", "book/playbook.yml": "", "bogus.txt": "" };
  const scenario = bare({ files, tools: ["bash", "zsh", "fish"], env: { TERM: "dumb" } });
  scenario.write("../bin/twokey", "#!/bin/sh\n");
  scenario.sh(`node ${CLI} completion ${shell} > ../completion`);
  return scenario;
}

test.for(["bash", "zsh"])("in %s, Tab completes commands, flags, values and files", (shell) => {
  const scenario = withScript(shell);
  const [start, setup] = SETUP[shell];
  // Each line is completed on a real terminal, and then made into a command that records it.
  const keys = Object.keys(LINES).map((line) => `twokey ${line}\t "\x01echo "`);
  scenario.write("../keys", `${keys.map((typed) => `${typed}\x05 >> ../completed`).join("\n")}\nexit\n`);
  scenario.write(
    "../drive.zsh",
    `zmodload zsh/zpty
zpty shell ${start}
zpty -w shell '${shell === "zsh" ? "bindkey -e; " : ""}PS1="REA""DY>"; ${setup}'
while IFS= read -r line; do zpty -r shell screen '*READY>*'; zpty -w shell "$line"; done < ../keys
while zpty -r shell screen; do :; done`,
  );
  scenario.sh("zsh -f ../drive.zsh");
  const completed = scenario.read("../completed").trim().split("\n");
  const tidy = (line) => line.replace(/^twokey |\/? *$/g, "");
  expect(completed.map(tidy)).toEqual(Object.values(LINES).map(tidy));
});

test("in fish too", () => {
  const scenario = withScript("fish");
  const asked = Object.keys(LINES).map((line) => `echo (complete -C "twokey ${line}" | string split -f1 \\t)`);
  scenario.write("../drive.fish", `source ../completion\n${asked.join("\n")}\n`);
  const offered = scenario.sh("fish --no-config ../drive.fish").split("\n");
  const completed = Object.keys(LINES).map((line, index) => line.replace(/\S+$/, (word) => offered[index] || word));
  expect(completed).toEqual(Object.values(LINES));
});
