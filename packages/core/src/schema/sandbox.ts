import * as z from "zod";

export const SandboxKind = z.enum(["bwrap", "seatbelt", "firejail", "container"]);
export type SandboxKind = z.infer<typeof SandboxKind>;

const Paths = z.array(z.string().startsWith("/")).optional();

/** How a run's agents and commands are confined. */
export const SandboxSettings = z.object({
  kind: SandboxKind,
  /** Binds all that writes or checks. A list has the hosts that are allowed. Absent, only builds and checks are offline. */
  net: z.union([z.enum(["none", "allow"]), z.array(z.string()).min(1)]).optional(),
  /** For the kind `container`. */
  image: z.string().optional(),
  /** What agents and setup may read, though it is hidden by default. */
  read: Paths,
  /** What agents may write to as well. */
  write: Paths,
  /** What is hidden as well, such as the place that held-out files came from. */
  hide: Paths,
  /** The run began without a sandbox, and got this one on a resume. */
  isLate: z.literal(true).optional(),
});
export type SandboxSettings = z.infer<typeof SandboxSettings>;
