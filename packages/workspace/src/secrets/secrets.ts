import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ObjectId } from "@twokey/core";
import { asLines } from "../git/batch.ts";
import type { Store } from "../store/store.ts";
import { isEnvFile, SUSPECT } from "./shapes.ts";
import { type Secret, secretsOfEnv, secretsOfFile } from "./variables.ts";

const MASK = "[redacted]";
const SHORTEST_LINE_OF_SECRET = 20;

interface ProjectSecrets {
  store: Store;
  root: string;
  /** The project's files, and the paths that it ignores. */
  tree: ObjectId;
  ignored: readonly string[];
  /** Further variables that hold secrets, whatever they are called. */
  named?: readonly string[];
  /** What the user has written to the agents. A value in it is theirs to share. */
  told?: string;
}

/** The values that must reach no log, prompt, reviewer or remote. */
export class Secrets {
  /** Without those that the user has shared. */
  readonly values: readonly Secret[];
  readonly #forms: readonly string[];
  readonly #allForms: readonly string[];

  private constructor(all: readonly Secret[], told = "") {
    this.values = all.filter(({ value }) => !told.includes(value));
    this.#forms = formsOf(this.values);
    this.#allForms = formsOf(all);
  }

  /** Those of an environment: the variables that look like secrets, and those that are `named`. */
  static ofEnv(named?: readonly string[], env = process.env): Secrets {
    return new Secrets(secretsOfEnv(env, named));
  }

  /** Those of this process's environment, and of the project's env files as they are now. */
  static async ofProject({ store, root, tree, ignored, named, told }: ProjectSecrets): Promise<Secrets> {
    const files = [...new Set([...ignored, ...(await store.listing(tree)).keys()])].filter(isEnvFile);
    const all = [
      ...secretsOfEnv(process.env, named),
      ...files.flatMap((file) => secretsOfFile(path.join(root, file), file)),
    ];
    const doubtful = all.flatMap(({ value, isCertain }) => (isCertain ? [] : value));
    const common = await foundIn(store, tree, doubtful, files);
    return new Secrets(
      all.filter(({ value, isCertain }) => isCertain || !common.has(value)),
      told,
    );
  }

  /** Masks the values. It is for text that an agent still has to work with. */
  readonly mask = (text: string): string => masked(text, (part) => without(part, this.#forms));

  /** Masks them, shared or not, and also whatever has the shape of a key or stands where one would. */
  readonly redact = (text: string): string =>
    masked(text, (part) => without(part, this.#allForms).replace(SUSPECT, MASK));
}

/** Those of the values that are in a file of the tree, other than one of `except`. */
export async function foundIn(
  store: Store,
  tree: ObjectId,
  values: readonly string[],
  except: readonly string[] = [],
): Promise<Set<string>> {
  if (values.length === 0) return new Set();
  const longestLine = (value: string) => value.split(/\r?\n/).reduce((a, b) => (b.length > a.length ? b : a));
  const args = ["grep", "-hoIF", "-f", "-", tree, "--", ...except.map((file) => `:(exclude,literal)${file}`)];
  const found = (await store.git(args, { input: asLines(values.map(longestLine)), accept: [1] })).toString();
  return new Set(values.filter((value) => found.includes(longestLine(value))));
}

/** Longest first, since one secret may be the start of another. */
function formsOf(secrets: readonly Secret[]): string[] {
  const forms = secrets.flatMap(({ value }) => [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value),
    ...value.split(/\r?\n/).filter(({ length }) => length >= SHORTEST_LINE_OF_SECRET),
  ]);
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

function without(text: string, forms: readonly string[]): string {
  return forms.reduce((rest, form) => rest.replaceAll(form, MASK), text);
}

/** A colour code may lie in the middle of a secret. */
function masked(text: string, mask: (text: string) => string): string {
  const first = mask(text);
  const bare = first.includes("\u001b") ? stripVTControlCharacters(first) : first;
  return bare === first || mask(bare) === bare ? first : mask(bare);
}
