import path from "node:path";
import { isTestPath } from "../conventions.ts";
import { bracketed, passageManifest } from "../manifest/passages.ts";

const COMMAND = /(?<=^[ \t]{0,80})\w+[ \t]*\(/gm;
const FOR_TESTS =
  /^(?:add_test|enable_testing|set_tests_properties|\w+_(?:discover|add)_tests|set_property (?:test|directory)|include ctest)\b/;
/** These make `assert` do nothing, or leave tests out. */
const DISARMS = /NDEBUG|BUILD_TESTING|CMAKE_BUILD_TYPE|CMAKE_CROSSCOMPILING_EMULATOR|CMAKE_TEST_LAUNCHER/;
const CONTROL = /^(?:if|elseif|else|endif|foreach|while|function|macro|message)\b/;

/** The commands that declare tests, and those that build them. A test's program may gain the project's new sources. */
export const CMAKE_LISTS = passageManifest({
  shown: "tests and their targets",
  find(text) {
    const commands = bracketed(text, COMMAND, "()").map(({ from, to }) => ({
      from,
      to,
      words: wordsOf(text.slice(from, to)),
    }));
    const targets = commands.flatMap(({ words: [name = "", target = "", ...rest] }) =>
      /^add_executable$/i.test(name) && rest.some(isTestWord) ? target : [],
    );
    return commands.flatMap(({ from, to, words }) => {
      const key = words
        .slice(0, words[1] === "NAME" ? 3 : 2)
        .join(" ")
        .toLowerCase();
      const steers =
        FOR_TESTS.test(key) ||
        targets.includes(words[1] ?? "") ||
        words.some((word) => isTestWord(word) || DISARMS.test(word));
      return steers && !CONTROL.test(key) ? { key, from, to } : [];
    });
  },
  mayStay(sealed, delivered) {
    const [before, after] = [wordsOf(sealed), wordsOf(delivered)];
    const isAddition =
      before.every((word) => after.includes(word)) && !after.some((word) => !before.includes(word) && isTestWord(word));
    return (
      isAddition &&
      /^(?:add_executable|target_sources|target_link_libraries|target_include_directories)$/i.test(before[0] ?? "")
    );
  },
  restore: (text, command) => `${text}\n${command}\n`,
});

/** The folders that a command has CMake configure. */
export function cmakeFolders([program = "", ...args]: readonly string[]): string[] {
  if (path.posix.basename(program) !== "cmake") return [];
  return args.flatMap((word, index) => (word === "-B" ? (args[index + 1] ?? []) : (/^-B(.+)/.exec(word)?.[1] ?? [])));
}

function isTestWord(word: string): boolean {
  return /^tests?$/.test(word) || (/[./]/.test(word) && isTestPath(word.replace(/^\$\{\w+\}\//, "")));
}

function wordsOf(command: string): string[] {
  return command.split(/[\s()"]+/).filter(Boolean);
}
