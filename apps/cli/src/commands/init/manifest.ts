import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import * as z from "zod";

export const MANIFEST = ".twokey-skills.json";
const VERSION = 1;

const Installed = z.object({
  /** Of the text that twokey wrote, by which an edit is told from an older release. */
  sha256: z.string(),
  /** For a section: the line breaks put before it, and whether its file was made for it. */
  breaks: z.int().min(0).max(2).optional(),
  madeFile: z.literal(true).optional(),
});
export type Installed = z.infer<typeof Installed>;

const Manifest = z.object({
  version: z.literal(VERSION),
  files: z.record(z.string(), Installed),
  /** Those that twokey made. */
  folders: z.array(z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export function readManifest(root: string): Manifest {
  const file = path.join(root, MANIFEST);
  if (!fs.existsSync(file)) return { version: VERSION, files: {}, folders: [] };
  const json = jsonIn(file);
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? VERSION;
  if (version > VERSION)
    throw new UsageError(`${file} is of version ${version}, and this twokey reads ${VERSION}; upgrade twokey`);
  const { data } = Manifest.safeParse(json);
  if (data) return data;
  throw new UsageError(`${file} is damaged; restore it, or delete it and run \`twokey init --skills\` again`);
}

/** One with no files left is removed. */
export function writeManifest(root: string, manifest: Manifest): void {
  const file = path.join(root, MANIFEST);
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  if (Object.keys(manifest.files).length === 0) fs.rmSync(file, { force: true });
  else if (JSON.stringify(jsonIn(file)) !== JSON.stringify(manifest)) fs.writeFileSync(file, text);
}

function jsonIn(file: string): unknown {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8").trim());
  } catch {
    return undefined;
  }
}
