import fs from "node:fs";
import path from "node:path";
import { stateFolder } from "@twokey/engine";

const DIGEST_BYTES = 20;

/**
 * What V8 compiled of each chunk. It is kept in the state folder, which a sandboxed agent cannot reach. It only saves
 * time, so whatever goes wrong here goes unsaid.
 */
export class CodeCache {
  read(name: string, source: Buffer): Buffer | undefined {
    try {
      const file = path.join(folder(), name);
      // This is a program to run, so another user's is not taken.
      if (fs.statSync(file, { throwIfNoEntry: false })?.uid !== process.getuid?.()) return undefined;
      const stored = fs.readFileSync(file);
      const code = stored.subarray(DIGEST_BYTES);
      return digestOf(source, code).equals(stored.subarray(0, DIGEST_BYTES)) ? code : undefined;
    } catch {
      return undefined;
    }
  }

  /** What is not for one of the `current` chunks is another release's, and goes. */
  write(entries: readonly { name: string; source: Buffer; code: Buffer }[], current: readonly string[]): void {
    try {
      if (!fs.existsSync(folder())) fs.mkdirSync(folder(), { mode: 0o700 });
      for (const name of fs.readdirSync(folder())) if (!current.includes(name)) fs.rmSync(path.join(folder(), name));
      for (const { name, source, code } of entries)
        fs.writeFileSync(path.join(folder(), name), Buffer.concat([digestOf(source, code), code]), { mode: 0o600 });
    } catch {
      // See above.
    }
  }
}

function folder(): string {
  return path.join(stateFolder(), "compiled");
}

/** V8 checks only the length of the source, and crashes on code that is damaged or half written. */
function digestOf(source: Buffer, code: Buffer): Buffer {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return createHash("sha1").update(process.version).update(source).update(code).digest();
}
