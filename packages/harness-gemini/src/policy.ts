import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Harness } from "@twokey/harness-kit";

type Turn = ReturnType<Harness["run"]>;

// No approval mode is read-only. In `default` and `plan` alike, the model can leave plan mode, and then do anything.
const READ_ONLY = `[[rule]]
toolName = ["read_file", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 999

[[rule]]
toolName = "*"
decision = "deny"
priority = 998
`;

/** Runs a turn with the flags for a policy that allows only reading. Its file lasts as long as the turn. */
export async function* underReadOnlyPolicy(run: (flags: readonly string[]) => Turn): Turn {
  let folder: string | undefined;
  try {
    folder = fs.mkdtempSync(path.join(path.resolve(os.tmpdir()), "twokey-gemini-"));
    const file = path.join(folder, "read-only.toml");
    // The flag's value is split at commas, and a policy that is not found is passed over in silence.
    if (file.includes(",")) throw new Error(`${file} has a comma in it, so set TMPDIR to a folder without one`);
    fs.writeFileSync(file, READ_ONLY);
    // An admin policy outranks all of the user's, but is ignored on a machine that has policies of its own.
    return yield* run(["--admin-policy", file, "--policy", file]);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { status: "crashed", detail: `gemini cannot be given its read-only policy: ${cause}` };
  } finally {
    if (folder) fs.rmSync(folder, { recursive: true, force: true });
  }
}
