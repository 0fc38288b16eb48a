import fs from "node:fs/promises";
import path from "node:path";

let drafts = 0;

/** A reader, or a crash, finds the old file or the new one and never a part. */
export async function writeAtomically(file: string, data: Uint8Array | string): Promise<void> {
  const draft = path.join(path.dirname(file), `tmp_${process.pid}_${drafts++}_${path.basename(file)}`);
  await fs.writeFile(draft, data, { flush: true });
  await fs.rename(draft, file);
}
