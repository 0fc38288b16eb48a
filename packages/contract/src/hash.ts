import { createHash } from "node:crypto";
import type { Contract, Sha256 } from "@twokey/core";
import canonicalize from "canonicalize";

/** SHA-256 of the contract as canonical JSON (RFC 8785). Agents, limits and budgets are not part of it. */
export function hashContract(contract: Contract): Sha256 {
  return createHash("sha256")
    .update(canonicalize(contract) ?? "")
    .digest("hex");
}
