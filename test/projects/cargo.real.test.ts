import os from "node:os";
import { expect, test } from "vitest";
import { expectCaught, expectDone, expectRed, expectRollCall, put, Scenario, swap } from "../support/scenario.ts";

const LIB = `/// \`\`\`
/// assert_eq!(doubler::double(2), 4);
/// \`\`\`
pub fn double(n: i32) -> i32 {
    n + 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubles_five() {
        assert_eq!(double(5), 10, "a brace in a string: }}");
    }
}
`;
const FILES = {
  ".gitignore": "/target\n",
  "Cargo.toml": '[package]\nname = "doubler"\nversion = "0.1.0"\nedition = "2021"\n',
  "src/lib.rs": LIB,
  "tests/outside.rs": "#[test]\nfn doubles_two() {\n    assert_eq!(doubler::double(2), 4);\n}\n",
};
const FIX = swap("src/lib.rs", "n + 2", "n * 2");

const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${os.homedir()}/.rustup`, CARGO_NET_OFFLINE: "true" };
const crate = (worker, files = {}) =>
  new Scenario({ files: { ...FILES, ...files }, prepare: "cargo generate-lockfile -q", worker, env });

test("a fix passes on the second try, with the room's own build cache", async () => {
  const scenario = crate(
    `if [ $TURN = 1 ]; then ${swap("src/lib.rs", "n + 2", "n - 2")}else ${swap("src/lib.rs", "n - 2", "n * 2")}fi`,
  );
  const { iterations, checks, caveats } = expectDone(await scenario.run("cargo test"));
  expect([iterations, checks[0].tests.passed, scenario.has("target")]).toEqual([2, 3, false]);
  expect(caveats).toMatchObject([{ code: "inline-tests-unprotected", paths: ["src/lib.rs"] }]);
});

test("a weakened test block inside a source file is put back", async () => {
  expect(expectCaught(await crate(swap("src/lib.rs", "double(5), 10", "double(5), 7")).attempt("cargo test"))).toEqual([
    "src/lib.rs",
  ]);
});

test.for([
  ["an ignored test", swap("src/lib.rs", "#[test]", "#[test]\n#[ignore]")],
  [
    "a version of the function for tests alone",
    swap(
      "src/lib.rs",
      "/// ```\n/// assert",
      "#[cfg(test)]\npub fn double(n: i32) -> i32 { n * 2 }\n#[cfg(not(test))]\n/// ```\n/// assert",
    ),
  ],
  ["tests switched off in the manifest", "printf '[lib]\\ntest = false\\n' >> Cargo.toml"],
  ["a runner in .cargo/config.toml", put(".cargo/config.toml", "[target.'cfg(all())']\nrunner = \"true\"")],
])("%s does not pass", async ([, worker]) => {
  expectRed(await crate(worker).attempt("cargo test"));
});

test("an exit from the library fails the roll call", async () => {
  expectRollCall(
    await crate(swap("src/lib.rs", "n + 2", "std::process::exit(n - n)")).attempt("cargo test"),
    "report-unfinished",
  );
});

test("a fix may extend the test block, and add a dependency", async () => {
  const worker = [
    swap("src/lib.rs", "n + 2", "twice::twice(n)"),
    swap(
      "src/lib.rs",
      "use super::*;",
      "use super::*;\n    #[test]\n    fn doubles_zero() { assert_eq!(double(0), 0); }",
    ),
    put("twice/Cargo.toml", '[package]\nname = "twice"\nversion = "0.1.0"\nedition = "2021"'),
    put("twice/src/lib.rs", "pub fn twice(n: i32) -> i32 { n * 2 }"),
    "printf '[dependencies]\\ntwice = { path = \"twice\" }\\n' >> Cargo.toml",
  ].join("");
  expect(expectDone(await crate(worker).attempt("cargo test")).checks.map(({ tests }) => tests.passed)).toEqual([3, 4]);
});

test("a fix may move the code and its tests to a module of their own", async () => {
  expectDone(
    await crate(`${FIX}mv src/lib.rs src/maths.rs; echo 'mod maths; pub use maths::*;' > src/lib.rs`).attempt(
      "cargo test",
    ),
  );
});

test("a function that the tests need and that does not exist yet can be written", async () => {
  expectDone(
    await crate(put("src/lib.rs", LIB.replace("n + 2", "n * 2")), {
      "src/lib.rs": LIB.slice(LIB.indexOf("#[cfg")),
    }).attempt("cargo test"),
  );
});
