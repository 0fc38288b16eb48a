const KEPT_LENGTH = 256 * 1024;

/** Adds a piece to a reply. A verdict or a BLOCKED line comes last, so it is the start of a long reply that goes. */
export function appendText(reply: string, piece: string): string {
  if (reply.length + piece.length <= 2 * KEPT_LENGTH) return reply + piece;
  const end = (reply + piece.slice(-KEPT_LENGTH)).slice(-KEPT_LENGTH);
  // Copied through a buffer, since a slice would keep the whole text alive.
  return Buffer.from(`[start cut]\n${end}`).toString();
}
