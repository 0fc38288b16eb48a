import path from "node:path";
import type { Ecosystem } from "../ecosystem.ts";
import { TOML_FORMAT } from "../manifest/formats.ts";
import { withProtectedParts } from "../manifest/manifest.ts";
import { cargo } from "./cargo-test.ts";
import { nextest } from "./nextest.ts";
import { rustSigns } from "./signs.ts";

const CARGO_PARTS = [
  "test",
  "lib.path",
  "lib.test",
  "lib.doctest",
  "lib.harness",
  "package.autotests",
  "profile.test",
  "profile.dev.debug-assertions",
  "profile.dev.overflow-checks",
  "workspace.default-members",
  "lints",
  "workspace.lints",
];

export const rust: Ecosystem = {
  name: "rust",
  source: /\.rs$/,
  testCommands: ["cargo"],
  findTestCommand({ read }) {
    const manifest = read("Cargo.toml");
    if (manifest === undefined) return undefined;
    return /^\[workspace\]/m.test(manifest) ? "cargo test --workspace" : "cargo test";
  },
  naming: ({ commands }) =>
    commands.some((text) => text.includes("nextest")) ? { env: { NEXTEST_SUCCESS_OUTPUT: "immediate" } } : {},
  formats: [nextest, cargo],
  runnerFiles: /^(?:rust-toolchain(?:\.toml)?|nextest\.toml)$/,
  runnerPaths: /(?:^|\/)\.cargo\/config(?:\.toml)?$/,
  programFiles: { cargo: /^\.?(?:clippy|rustfmt)\.toml$/ },
  inheritedFiles: [".cargo/config", ".cargo/config.toml"],
  manifests: {
    "Cargo.toml": withProtectedParts(TOML_FORMAT, "test targets and settings", () => CARGO_PARTS, {
      members: { included: "workspace.members", excluded: "workspace.exclude" },
    }),
  },
  embeddedTests: { marks: ["/// ```", "//! ```"], extensions: ["rs"] },
  dependencyFiles: /^Cargo\.(?:toml|lock)$/,
  importsIn: (file, text) =>
    [...text.matchAll(/\bmod (\w+);/g)].flatMap(([, name]) => [
      `./${name}`,
      `./${path.posix.basename(file, ".rs")}/${name}`,
    ]),
  signsIn: rustSigns,
  failingStatement: 'assert!(file!().is_empty(), "broken on purpose");',
};
