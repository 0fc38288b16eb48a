import path from "node:path";
import { globMatcher } from "@twokey/contract/internal";
import type { Contract } from "@twokey/core";
import type { Guard } from "@twokey/core/internal";
import { ECOSYSTEMS, isTestPath } from "@twokey/ecosystems";
import {
  folderOf,
  isTestCode,
  nearest,
  ownerOfSnapshot,
  protectedPartsOf,
  RUST_TEST_MARKS,
  runnerConfiguration,
  shadowsPythonModule,
  TEST_HINT,
} from "@twokey/ecosystems/internal";
import type { Trace } from "../trace/trace.ts";
import type { TreeFiles } from "../tree-files.ts";
import { unconventionalTests } from "./declarations.ts";
import { misnamedSource } from "./misnamed.ts";
import { runnerSupport } from "./runner-support.ts";

export interface Protection {
  guardOf(file: string): Guard | undefined;
  /** Whether a file holds tests that the worker is free to change. */
  isReleased(file: string): boolean;
  hasTests: boolean;
  /** Rust files that hold test blocks. */
  inline: string[];
  /** Source files with tests inside them that cannot be told apart from the code, such as doctests. */
  unprotectedInline: string[];
}

const IMPORTS_OF_SRC = ["from src.", "from src import", "import src."];

/** Works out what a contract protects in the tree that it is sealed on. Globs are relative to `folder`. */
export async function protectionFor(
  contract: Contract,
  files: TreeFiles,
  trace: Trace,
  folder: string,
): Promise<Protection> {
  const isChosen = globMatcher(contract.protect, folder);
  const isUnprotected = globMatcher(contract.unprotect, folder);
  const isNamedTest = globMatcher([...trace.testPaths], "");
  const isAwaited = globMatcher([...trace.awaited], "");
  const isRunnerFile = runnerConfiguration(trace.programs);
  const places = [...trace.places];
  const [[rustTests, unprotectedInline], ownTests, misnamed, support, importersOfSrc] = await Promise.all([
    findInlineTests(files, trace),
    unconventionalTests(files),
    misnamedSource(files, (file) => isRunnerFile(file) || trace.checkFiles.has(file) || isNamedTest(file)),
    runnerSupport(files, isRunnerFile, places),
    files.hasEnding(".py") ? files.store.grep(files.tree, IMPORTS_OF_SRC, ["*.py"]) : [],
  ]);
  const hasTests =
    rustTests.length + trace.testPaths.size + ownTests.size > 0 ||
    files.mentioning(TEST_HINT).some((file) => isTestCode(file) && !misnamed.has(file));
  const hasRunner = hasTests || trace.hasOwnLogic;
  // Checks that run nothing but tests yet to be written have no sealed test that a helper of those could disarm.
  const awaitsAll = !trace.hasOwnLogic && trace.runners.length > 0 && trace.runners.every(({ isAwaited }) => isAwaited);
  const isExtended = (file: string) => [...trace.awaited].some((name) => name.startsWith(`${file}::`));

  function isTest(file: string): boolean {
    if (ownTests.has(file) || (isTestPath(file) && !misnamed.has(file))) return true;
    // A module that is handed to a runner for its doctests is source all the same.
    return isNamedTest(file) && !unprotectedInline.includes(file);
  }

  function guardOf(file: string): Guard | undefined {
    if (isUnprotected(file)) return undefined;
    if (isChosen(file)) return "chosen";
    const owner = ownerOfSnapshot(file);
    if (owner && !guardOf(owner)) return undefined;
    const isNew = !files.has(file);
    if (trace.checkFiles.has(file)) return "script";
    if (isNew && !isRunnerFile(file) && (isAwaited(file) || (trace.inspected.has(file) && isTest(file))))
      return undefined;
    if (awaitsAll && (isNew ? isTest(file) || /(?:^|\/)conftest\.py$/.test(file) : isExtended(file))) return undefined;
    if (hasTests && isTest(file)) return "test";
    // unittest loads every file that starts with these four letters.
    if (isNew && hasTests && /(?:^|\/)test[^/]*\.py$/.test(file)) return "test";
    const shadowsFrom = (place: string) =>
      shadowsPythonModule(path.posix.relative(place, file), importersOfSrc.length > 0);
    if (isNew && places.some(shadowsFrom)) return "runner";
    if (!hasRunner) return undefined;
    if (isRunnerFile(file) || support.has(file)) return "runner";
    if (protectedPartsOf(file)) return isNew ? guardOfNewManifest(file) : "manifest";
    return hasTests && !isNew && file.endsWith(".rs") ? "inline-tests" : undefined;
  }

  /** A package.json where the checks run either takes over from a sealed one above it, or is the project's first. */
  function guardOfNewManifest(file: string): Guard | undefined {
    const home = folderOf(file);
    const isOnTheWay = places.some((place) => home === "" || `${place}/`.startsWith(`${home}/`));
    if (path.posix.basename(file) !== "package.json" || !isOnTheWay) return "manifest";
    return nearest("package.json", home, files) && (home === "" || files.hasFolder(home)) ? "runner" : undefined;
  }

  return {
    guardOf,
    isReleased: (file) => isUnprotected(file) || (unprotectedInline.includes(file) && !ownTests.has(file)),
    hasTests,
    inline: rustTests,
    unprotectedInline,
  };
}

/** Rust files with test blocks, and other source files with tests inside them. */
async function findInlineTests(files: TreeFiles, trace: Trace): Promise<[string[], string[]]> {
  const grep = async (marks: readonly string[], extensions: readonly string[]) => {
    const globs = extensions
      .filter((extension) => files.hasEnding(`.${extension}`))
      .map((extension) => `*.${extension}`);
    return globs.length > 0
      ? (await files.store.grep(files.tree, marks, globs)).filter((file) => !isTestPath(file))
      : [];
  };
  const embedded = ECOSYSTEMS.flatMap(({ embeddedTests = [] }) => embeddedTests).filter(
    ({ onlyUnder }) => !onlyUnder || trace.programs.has(onlyUnder),
  );
  const [rust, ...others] = await Promise.all([
    grep(RUST_TEST_MARKS, ["rs"]),
    ...embedded.map(({ marks, extensions }) => grep(marks, extensions)),
  ]);
  return [rust, others.flat()];
}
