import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const PACKAGES = path.join(HERE, "../../packages");

/** All that the model replaces, beside the parts of a run's context in `model/context.ts`. */
const REPLACED = {
  "workspace/src/index.ts": "mergeTrees, applyTree, settleApply, settleLoan, findSecrets",
  "verify/src/index.ts": "previewBar, readChange, convene, runScript, installFor",
  "spawn/src/index.ts": "previewBatch, setAside, writeReport, summaryOf, statusText",
  "engine/src/coordination/outbox.ts": "openOutbox",
  "engine/src/drive/call-agent.ts": "callAgent, callReader, waitUntil",
  "engine/src/drive/checks.ts": "climb, baselineOf, atBench",
  "engine/src/drive/diagnostics.ts": "openDiagnostics",
  "engine/src/drive/drafting.ts": "draft, tryDraft",
  "engine/src/drive/workplace.ts": "workplace",
  "engine/src/plan/acceptance.ts": "climbAcceptance",
  "engine/src/plan/fork.ts": "forkFor",
  "engine/src/plan/worker-brief.ts": "planBrief",
  "engine/src/playbook/brief.ts": "jobBrief",
  "engine/src/playbook/desk.ts": "deskOf, setDesk, jobEnv, bodyPath",
};

/** Writes the simulation as one file: the engine's source, with the model's stand-ins in it. */
export async function bundleSimulation(outfile) {
  const standIn = ({ path: file, suffix }) => {
    const names = suffix ? undefined : REPLACED[path.relative(PACKAGES, file)];
    const [real, model] = [`${file}?real`, path.join(HERE, "model/stand-ins.ts")].map((one) => JSON.stringify(one));
    return names && { contents: `export * from ${real}; export { ${names} } from ${model};` };
  };
  await build({
    entryPoints: [path.join(HERE, "seeds.ts")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    conditions: ["twokey-source"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [{ name: "stand-ins", setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, standIn) }],
    logLevel: "error",
  });
}
