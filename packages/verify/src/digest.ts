import { createHash } from "node:crypto";
import type { Sha256 } from "@twokey/core/internal";

export function digest(facts: unknown): Sha256 {
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}
