import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Text as editors save it: UTF-8, or UTF-16 with its byte order mark. Undefined for any other bytes. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = legacyHookDecode(bytes);
  return /[\0\uFFFD]/.test(text) ? undefined : text;
}
