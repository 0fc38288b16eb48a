import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/index.ts";
import { Courier } from "../src/store/courier.ts";
import { EMPTY_TREE, edited, sh, tempFolder } from "./project.ts";

const REF = "refs/twokey/run/order";

async function loaded(remote, answerMs) {
  const store = await Store.create(path.join(tempFolder(), "store"));
  const courier = new Courier(store, remote, answerMs);
  return { courier, commit: await courier.pack(new Map(), [await edited(store, EMPTY_TREE, { a: "text" })]) };
}

test("every call to a silent remote ends, names it, and leaves no connection open", async () => {
  const sockets = [];
  const server = net.createServer((socket) => sockets.push(socket.on("error", () => {}).resume()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const remote = `git://127.0.0.1:${server.address().port}/project`;
  const { courier, commit } = await loaded(remote, 400);

  const calls = [courier.reach(), courier.send(commit, REF), courier.receive(REF), courier.remove([REF])];
  const said = await Promise.all(calls.map((call) => call.catch(({ message }) => message)));
  expect(said).toEqual(calls.map(() => `the git remote ${remote} does not answer`));
  expect(sockets).not.toEqual([]);
  await expect.poll(() => sockets.filter(({ closed }) => !closed).length, { timeout: 10_000 }).toBe(0);
});

test("a slow push goes through while the remote still answers", async () => {
  const remote = tempFolder();
  sh(remote, "git init --quiet --bare");
  fs.mkdirSync(path.join(remote, "hooks"), { recursive: true });
  fs.writeFileSync(path.join(remote, "hooks/pre-receive"), "#!/bin/sh\nsleep 4\ntouch waited\n", { mode: 0o755 });
  const { courier, commit } = await loaded(remote, 1000);

  await courier.send(commit, REF);
  expect([sh(remote, `git rev-parse ${REF}`), fs.existsSync(path.join(remote, "waited"))]).toEqual([commit, true]);
});
