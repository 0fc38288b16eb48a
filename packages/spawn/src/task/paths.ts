import path from "node:path";
import type { Output } from "@twokey/core/internal";
import { Refusal, shown } from "../fault.ts";
import { asScalar, itemsAt } from "../fields.ts";
import type { Mapping, Scalar } from "../tree.ts";

const SUFFIX = / \((new|deleted|modified[^()]*)\)$/;
const OUTSIDE = /^(?:\/|~\/|[a-z]:\/|\.\.?$|\.\.\/)|(?:^|\/)\.git(?:\/|$)|\p{Cc}/iu;

export function pathsAt(front: Mapping, key: "inputs" | "outputs" | "artifact"): Output[] {
  const paths = itemsAt(front, key).map((item) => pathOf(asScalar(item, `an item of ${key}`), key));
  return paths.length < 2 ? paths : [...new Map(paths.map((entry) => [entry.path, entry])).values()];
}

/** Only the template's own text can make a pattern or mark a deletion. */
function pathOf({ text, own = text, line }: Scalar, key: string): Output {
  const refuse = (why: string, fix: string) =>
    new Refusal({ code: "unsafe-path", message: `${shown(text)} in ${key} ${why}`, fix, line });
  const suffix = SUFFIX.exec(own.trimEnd())?.[1];
  const written = suffix ? text.trimEnd().replace(SUFFIX, "") : text;
  const file = path.posix.normalize(written.trim().replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  if (OUTSIDE.test(file))
    throw refuse("is not a path inside the project", "give a path from the project's folder, such as out/a.txt");
  const wildcards = wildcardsIn(own);
  if (wildcards > 0 && wildcardsIn(text) > wildcards)
    throw refuse("is a pattern, in which a value's * or ? would be wild", "give a value with neither * nor ?");
  return {
    path: file,
    ...(wildcards > 0 && { isPattern: true }),
    ...(suffix === "deleted" && key === "outputs" && { isDeleted: true }),
  };
}

function wildcardsIn(text: string): number {
  return text.match(/[*?]/g)?.length ?? 0;
}
