// Checks that imports point one way, in the manifests and the sources of the workspace in the current folder.
import { cyclesIn } from "./imports/cycles.mjs";
import { readWorkspace } from "./imports/read-workspace.mjs";
import { violationsOf } from "./imports/rules.mjs";

const members = readWorkspace();
const violations = members.flatMap((member) => [...violationsOf(member, members), ...cyclesIn(member)]);
for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${members.length} packages. Violations: ${violations.length}.`);
process.exitCode = violations.length === 0 ? 0 : 1;
