import { Crew } from "../wave/crew.ts";

export const LINES = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\n";
export const CHECK = "grep -q FIVE list.txt";

/** Shell that replaces a word in list.txt. */
export const edit = (word: string, next = word.toUpperCase()) =>
  `sed 's/^${word}$/${next}/' list.txt > list.new; cat list.new > list.txt; rm list.new\n`;

/** A project whose goal is met by changing the middle line of one file. */
export function project(setting = {}) {
  const files = { "list.txt": LINES, "other.txt": "other\n", ".gitignore": "out/\n" };
  return new Crew({ files, worker: edit("five"), ...setting });
}

export async function runs(app: Crew, ...words: string[]) {
  return (await app.twokey("runs", ...words, "--json")).json;
}
