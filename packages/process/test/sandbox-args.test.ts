import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { mayWrite, parseAddress } from "../src/index.ts";
import { WRAPPERS } from "../src/sandbox/enclose.ts";
import { isAllowed } from "../src/sandbox/network/hosts.ts";
import { settle } from "../src/sandbox/rules.ts";

function layout() {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  for (const folder of ["state/tree/.git", "state/store"]) fs.mkdirSync(path.join(top, folder), { recursive: true });
  const paths = [
    { path: `${top}/state/tree/.git`, access: "read" },
    { path: `${top}/state/tree`, access: "write" },
    { path: `${top}/state`, access: "hide" },
    { path: `${top}/absent`, access: "hide" },
  ] as const;
  const confined = { argv: ["sh", "-c", ":"], cwd: `${top}/state/tree`, env: { PATH: "/bin", KEY: "value" }, id: "1" };
  const args = (kind: keyof typeof WRAPPERS, hasNetwork = false) =>
    WRAPPERS[kind]
      .args({ ...confined, rules: settle(paths), hasNetwork, image: "image" })
      .join(" ")
      .replaceAll(top, "");
  return { top, paths, args };
}

test("the deepest rule decides who may write", () => {
  const { top, paths } = layout();
  const may = (file: string) => mayWrite({ kind: "bwrap", network: "none", paths }, path.join(top, file));
  expect(["state/tree/new", "state/tree/.git/config", "state/tree2", "other"].map(may)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("seatbelt gets its paths as parameters, with the deepest rule last", () => {
  const { args } = layout();
  expect(args("seatbelt")).toMatch(/^-D P0=\/state -D P1=\/state\/tree -D P2=\/state\/tree\/.git -p .* sh -c :$/s);
  expect(args("seatbelt").match(/\(\w+ file-(?:write\*|read-data).*/g)).toEqual([
    "(deny file-write*)",
    '(deny file-read-data (subpath (param "P0")))',
    '(deny file-write* (subpath (param "P0")))',
    '(allow file-read-data (subpath (param "P1")))',
    '(allow file-write* (subpath (param "P1")))',
    '(allow file-read-data (subpath (param "P2")))',
    '(deny file-write* (subpath (param "P2")))',
  ]);
});

test("firejail hides all that is beside the tree", () => {
  expect(layout().args("firejail")).toContain(
    "--read-only=/ --net=none --blacklist=/state/store --read-write=/state/tree --read-only=/state/tree/.git -- sh -c :",
  );
});

test("a container mounts only what is shown, and gets variables by name", () => {
  expect(
    layout()
      .args("container")
      .replace(/.*--network=none /, "")
      .split(" "),
  ).toEqual([
    "--mount=type=bind,source=/state/tree,target=/state/tree",
    "--mount=type=bind,source=/state/tree/.git,target=/state/tree/.git,readonly",
    ...["--env=KEY", "--workdir=/state/tree", "--entrypoint=", "--", "image", "sh", "-c", ":"],
  ]);
});

test.each([
  ["bwrap", "--unshare-net"],
  ["seatbelt", "(deny network-outbound (remote ip))"],
  ["firejail", "--net=none"],
  ["container", "--network=none"],
] as const)("%s is offline by %s", (kind, words) => {
  const { args } = layout();
  expect([args(kind, false).includes(words), args(kind, true).includes(words)]).toEqual([true, false]);
});

test.each([
  ["Example.test", "example.test", 443, true],
  ["example.test", "sub.example.test", 443, false],
  ["*.example.test", "a.b.example.test", 443, true],
  ["*.example.test", "badexample.test", 443, false],
  ["example.test:443", "example.test", 22, false],
  ["[::1]:80", "127.0.0.1", 80, true],
])("%s, asked for %s at port %i: %s", (entry, host, port, expected) => {
  expect(isAllowed([parseAddress(entry)], { host, port })).toBe(expected);
});

test("podman is told not to copy a hidden folder into its cover", () => {
  const rules = [
    { path: "/a", access: "read", isFolder: true },
    { path: "/a/b", access: "hide", isFolder: true },
  ];
  const argsOf = (program) =>
    WRAPPERS.container.args({ argv: [], cwd: "/", env: {}, rules, image: "i", id: "1", program });
  expect(argsOf("/bin/podman")).toContain("--mount=type=tmpfs,target=/a/b,notmpcopyup");
  expect(argsOf("/bin/docker")).toContain("--mount=type=tmpfs,target=/a/b");
});
