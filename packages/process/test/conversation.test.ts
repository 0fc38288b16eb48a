import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { excerptText } from "../src/index.ts";
import { scratch } from "./scratch.ts";

test("a stream as input lets each line depend on the last answer", async () => {
  const input = new PassThrough();
  input.write("1\n");
  const onLine = (line) => (Number(line) < 8 ? input.write(`${line}\n`) : input.end());
  const { end, stdout } = await scratch().sh("while read n; do echo $((n * 2)); done", { input, onLine });
  expect([end, excerptText(stdout)]).toEqual([{ kind: "exited", code: 0 }, "2\n4\n8\n"]);
});

test("a program may end with its input open and unread", async () => {
  const input = new PassThrough();
  input.write("x".repeat(4_000_000));
  expect((await scratch().sh("exec <&-; sleep 0.1; exit 3", { input })).end).toEqual({ kind: "exited", code: 3 });
});
