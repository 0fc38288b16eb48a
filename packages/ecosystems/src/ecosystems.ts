import { c } from "./c/c.ts";
import type { Ecosystem, ProjectFolder } from "./ecosystem.ts";
import { go } from "./go/go.ts";
import { jvm } from "./jvm/jvm.ts";
import { node } from "./node/node.ts";
import { php } from "./php/php.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";
import { rust } from "./rust/rust.ts";
import { shell } from "./shell/shell.ts";

/** In a project of several languages, the first one's test command is offered, and its dependencies are installed first. */
export const ECOSYSTEMS: readonly Ecosystem[] = [node, rust, go, python, jvm, ruby, php, c, shell];

export function ecosystemOf(file: string): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ source }) => source.test(file));
}

/** The usual command for the tests of the project in a folder. */
export function findTestCommand(project: ProjectFolder): string | undefined {
  return ECOSYSTEMS.map((ecosystem) => ecosystem.findTestCommand?.(project)).find(Boolean);
}
