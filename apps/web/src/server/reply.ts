import { stripVTControlCharacters } from "node:util";
import { spelledOut } from "@twokey/runs/internal";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** Controls, and the marks that reorder text. They are shown as U+FFFD, so that a reader sees that one was there. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** The keys that hold a file or a diff. */
const CONTENT = ["patch", "diff", "content"];

/** JSON in which every string is plain text. A file that is to be edited and sent back must stay as it is. */
export function reply(c: Context, value: unknown, status: ContentfulStatusCode = 200): Response {
  const body = JSON.stringify(value, (key, part: unknown) =>
    typeof part !== "string" || key === "editable" ? part : CONTENT.includes(key) ? spelledOut(part) : plain(part),
  );
  return c.body(body, status, { "content-type": "application/json", "cache-control": "no-store" });
}

function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, "\n").replace(UNPRINTABLE, "\ufffd");
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
