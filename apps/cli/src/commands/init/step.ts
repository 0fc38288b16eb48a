import { createHash } from "node:crypto";
import type { Piece } from "./kit.ts";
import type { Installed } from "./manifest.ts";
import { breaksAfter, cut, withoutSection, withSection } from "./section.ts";

export type Action = "created" | "updated" | "unchanged" | "kept" | "replaced" | "removed";

/** What is to become of one piece. */
export interface FileAction {
  action: Action;
  note?: string;
  /** The file's new bytes as Latin-1, or null to delete it. Absent, it is left alone. */
  content?: string | null;
  /** It holds the user's edits, so a copy is kept first. */
  needsCopy?: boolean;
  /** Its entry in the manifest from now on. */
  installed?: Installed;
}

/** `content` is absent if there is no such file. The result is absent if there is nothing to do or say. */
export function stepFor(
  { text, isSection }: Piece,
  content: string | undefined,
  installed: Installed | undefined,
  { remove, force }: { remove: boolean; force: boolean },
): FileAction | undefined {
  const keep = (note: string): FileAction => ({ action: "kept", note, installed: remove ? undefined : installed });
  if (isSection && content?.includes("\0")) return remove ? undefined : keep("it is UTF-16; save it as UTF-8");
  const parts = isSection ? cut(content ?? "") : { before: "", body: content, after: "" };
  if (!parts) return { ...keep("its twokey markers are not one pair; mend them"), installed };
  const { body } = parts;
  const [found, wanted] = [body === undefined ? undefined : hashOf(body), hashOf(text)];
  const needsCopy = found !== undefined && found !== wanted && found !== installed?.sha256;
  if (needsCopy && !force) {
    const why = installed ? "it has local edits" : "it is not as twokey wrote it";
    return keep(`${why}; --force ${remove ? "removes" : "replaces"} it, and keeps a copy`);
  }

  if (remove) {
    if (body === undefined) return undefined;
    const rest = withoutSection(parts, installed?.breaks ?? 1);
    const isGone = !isSection || (rest === "" && installed?.madeFile);
    return { action: "removed", content: isGone ? null : rest, needsCopy, note: isGone ? undefined : "its section" };
  }
  if (found === wanted) return { action: "unchanged", installed: { ...installed, sha256: wanted } };
  if (body === undefined && isSection && parts.before.split("\n").some((line) => hashOf(`${line.trim()}\n`) === wanted))
    return { action: "unchanged", note: "it has that line already" };
  const place: Omit<Installed, "sha256"> | undefined =
    isSection && body === undefined
      ? { breaks: breaksAfter(parts.before), madeFile: content === undefined || undefined }
      : installed;
  return {
    action: needsCopy ? "replaced" : content === undefined ? "created" : "updated",
    content: isSection ? withSection(parts, text) : text,
    needsCopy,
    installed: { sha256: wanted, breaks: place?.breaks, madeFile: place?.madeFile },
  };
}

/** Line ends and a byte order mark are no edit: a checkout or an editor may have changed them. */
function hashOf(text: string): string {
  return createHash("sha256")
    .update(text.replace(/^\xef\xbb\xbf|\r(?=\n)/g, ""), "latin1")
    .digest("hex");
}
