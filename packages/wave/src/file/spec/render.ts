import type { Line } from "../fault.ts";
import { type Keys, readJson } from "../json.ts";
import { squeezed } from "../read/outline.ts";
import { type AgentSpec, Spec } from "./format.ts";

/** A line of markdown, and the part of the spec that it is from. */
type Row = [text: string, keys?: Keys];

/** The markdown of a JSON spec. */
export function renderSpec(text: string, file: string): string {
  return specLines(text, file)
    .map((line) => line.text)
    .join("\n");
}

/** The same line by line, each placed where the spec says it. */
export function specLines(text: string, file: string): Line[] {
  const { value, placeOf } = readJson(Spec, text, file);
  let place = placeOf([]);
  return waveRows(value).map(([line, keys]) => {
    if (keys) place = placeOf(keys);
    return { ...place, text: line };
  });
}

function waveRows(spec: Spec): Row[] {
  const { wave, title, commitMessage = "" } = spec;
  const list = (heading: string, key: keyof Spec, items: readonly string[]) =>
    section(`## ${heading}`, bullets([key], items));
  const environments = spec.deployEnvironments.map(({ id, kind, isDefault, notes }) =>
    squeezed(`${id}: ${kind} ${isDefault ? "default" : ""} ${notes ? `(${notes})` : ""}`),
  );
  const targets = spec.evalTargets.map(({ id, selection, benchmarkFamily, benchmarks, objective, threshold }) =>
    pairs({ id, selection, benchmarkFamily, benchmarks, objective, threshold }).join(" | "),
  );
  const promotions = spec.componentPromotions.map(({ componentId, targetLevel }) => `${componentId}: ${targetLevel}`);
  return [
    [`# ${wave === undefined ? "" : `Wave ${wave} - `}${squeezed(title)}`],
    [""],
    ...(commitMessage.trim() ? ([[`**Commit message**: ${code(squeezed(commitMessage))}`], [""]] satisfies Row[]) : []),
    ...list("Sequencing note", "sequencingNote", [squeezed(spec.sequencingNote ?? "")]),
    ...list("Reference rule", "referenceRule", [squeezed(spec.referenceRule ?? "")]),
    ...list("Depends on", "dependsOn", spec.dependsOn),
    ...list("Deploy environments", "deployEnvironments", environments),
    ...list("Component promotions", "componentPromotions", promotions),
    ...list("Context7 defaults", "context7Defaults", pairs(spec.context7Defaults ?? {})),
    ...list("Eval targets", "evalTargets", targets),
    ...spec.agents.flatMap((agent, index) => agentRows(agent, ["agents", index])),
  ];
}

function agentRows(agent: AgentSpec, keys: Keys): Row[] {
  const own = (key: keyof AgentSpec, items: readonly string[]) => bullets([...keys, key], items);
  const list = (heading: string, key: keyof AgentSpec, items: readonly string[]) =>
    section(`### ${heading}`, own(key, items));
  const part = (label: string, key: keyof AgentSpec, items: readonly string[]): Row[] => {
    const rows = own(key, items);
    return rows.length > 0 ? [[""], [`${label}:`], ...rows] : [];
  };
  const proofs = agent.proofArtifacts.map((proof) =>
    typeof proof === "string"
      ? code(proof)
      : [`path: ${code(proof.path)}`, ...pairs({ kind: proof.kind, requiredFor: proof.requiredFor })].join(" | "),
  );
  // Each text is one bullet, so none can be taken for a label, a heading or a fence.
  const prompt = [
    ...part("Primary goal", "primaryGoal", [squeezed(agent.primaryGoal)]),
    ...part("Collaboration notes", "collaborationNotes", agent.collaborationNotes.map(squeezed)),
    ...part("Read first", "requiredContext", agent.requiredContext.map(squeezed)),
    ...part("From earlier waves", "earlierWaveOutputs", agent.earlierWaveOutputs.map(squeezed)),
    ...part("Deploy environment", "deployEnvironmentId", [squeezed(agent.deployEnvironmentId ?? "")]),
    ...part("Requirements", "requirements", agent.requirements.map(squeezed)),
    ...part("Validation", "validationCommand", agent.validationCommand.map(code)),
    ...part("Output", "outputSummary", agent.outputSummary.map(squeezed)),
    ...part("File ownership (only touch these paths)", "ownedPaths", agent.ownedPaths.map(code)),
  ].slice(1);
  return [
    [`## Agent ${agent.agentId}: ${squeezed(agent.title ?? "") || agent.agentId}`, keys],
    [""],
    ...list("Role prompts", "rolePromptPaths", agent.rolePromptPaths.map(code)),
    ...list("Executor", "executor", pairs(agent.executor)),
    ...list("Context7", "context7", pairs(agent.context7 ?? {})),
    ...list("Skills", "skills", agent.skills),
    ...list("Components", "components", agent.components),
    ...list("Capabilities", "capabilities", agent.capabilities),
    ...list("Exit contract", "exitContract", pairs(agent.exitContract)),
    ...list("Deliverables", "deliverables", agent.deliverables.map(code)),
    ...list("Proof artifacts", "proofArtifacts", proofs),
    ...section("### Prompt", [["```text", keys], ...prompt, ["```"]]),
  ];
}

function section(heading: string, rows: readonly Row[]): Row[] {
  return rows.length > 0 ? [[heading, rows[0]?.[1]], [""], ...rows, [""]] : [];
}

function bullets(keys: Keys, items: readonly string[]): Row[] {
  return items.flatMap((item, index): Row[] => (item === "" ? [] : [[`- ${item.trim()}`, [...keys, index]]]));
}

/** `docImpact` is `doc-impact` in markdown, and `claude: { maxTurns }` is `claude.max_turns`. */
function pairs(fields: object, prefix = ""): string[] {
  return Object.entries(fields).flatMap(([name, value]: [string, unknown]) => {
    const key = prefix + squeezed(name).replace(/[A-Z]/g, (letter) => (prefix ? "_" : "-") + letter.toLowerCase());
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    if (isObject && prefix === "") return pairs(value, `${key}.`);
    const text = squeezed(isObject ? JSON.stringify(value) : String(value ?? ""));
    return text === "" ? [] : `${key}: ${text}`;
  });
}

function code(text: string): string {
  const longest = [...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length), 0);
  const [mark, space] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${mark}${space}${text.trim()}${space}${mark}`;
}
