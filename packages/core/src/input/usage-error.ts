/** Input that cannot be acted on. The message is one line that names the cause and the remedy. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
