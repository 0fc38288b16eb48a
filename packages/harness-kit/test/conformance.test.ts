import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { cliHarness, conformanceChecks, failureOf, recordedCli } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

const completed = (reply) => [{ type: "result", result: { status: "completed", reply } }];
const read = (event) => (event.reply ? completed(event.reply) : []);
const AGENT = { name: "sample", command: "sample", install: "get sample", args: () => [], decoder: () => ({ read }) };

async function failedBy(harness) {
  const subject = recordedCli({ harness, command: "sample", success: { stdout: '{"reply":"Yes."}\n', reply: "Yes." } });
  const checks = conformanceChecks(subject).map(({ name, run }) =>
    run().then(
      () => [],
      () => [name],
    ),
  );
  return (await Promise.all(checks)).flat();
}

const sound = cliHarness(AGENT);

test.for([
  ["nothing", sound, []],
  [
    "takes exit 0 for success",
    cliHarness({
      ...AGENT,
      decoder: () => {
        let reply = "";
        return {
          read: (event) => {
            reply = event.reply ?? reply;
            return [];
          },
          end: () => completed(reply),
        };
      },
    }),
    ["nonsense is no success", "an answer that breaks off is no success"],
  ],
  [
    "reads errors from replies",
    cliHarness({
      ...AGENT,
      decoder: () => ({
        read: (event) =>
          /429/.test(event.reply) ? [{ type: "result", result: failureOf({ message: event.reply }, "") }] : read(event),
      }),
    }),
    ["talk of limits and keys in a reply is only talk"],
  ],
  [
    "cuts the prompt",
    { ...sound, run: (request) => sound.run({ ...request, prompt: request.prompt.slice(0, 1000) }) },
    ["a prompt too long for a command line arrives whole"],
  ],
])("the suite finds what is wrong with an adapter that %s", async ([, harness, failed]) => {
  expect(await failedBy(harness)).toEqual(failed);
});

test.for([
  ["echo sample-cli 1.9.30", "sample 1.9.30 is too old, as twokey needs 1.10.0 or later: upgrade it with `get sample`"],
  ["echo v0.3.1 >&2", expect.stringContaining("0.3.1 is too old")],
  ["echo '1.10.0 (Sample)'", undefined],
  ["echo 10.0.0-beta.1", undefined],
  ["echo development build", undefined],
  ["echo 0.0.0-dev-202601011200", undefined],
  ["echo Using shim 0.4.1; echo 1.10.0", undefined],
  ["echo Now using node v22.1.0; echo sample-cli 1.2.0", expect.stringContaining("1.2.0 is too old")],
  [undefined, "sample is not on PATH: install it with `get sample`"],
])("the version of `%s` is judged", async ([script, problem]) => {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-kit-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  if (script)
    fs.writeFileSync(path.join(cwd, "sample"), `#!/bin/sh\n[ "$*" = --version ] && ${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", cwd);
  expect(await cliHarness({ ...AGENT, minVersion: "1.10.0" }).diagnose({ cwd })).toEqual(problem);
});
