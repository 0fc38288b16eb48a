import { UsageError } from "@twokey/core";
import { type Fields, isFields, jsonObjectsIn } from "../prompts/json-in-text.ts";
import { asList } from "../source.ts";

// A model's spelling is forgiven wherever its meaning is plain, since each draft that goes back costs a call.

/** Keys with which a model explains an item. They say nothing about what is checked. */
const REMARKS = ["id", "name", "label", "title", "description", "comment", "why", "reason", "purpose"];

/** The contract in an author's reply, in the shape of a contract file. Throws a `UsageError` if there is none. */
export function contractIn(reply: string): Fields {
  const objects = jsonObjectsIn(reply, ["checks", "files", "contract"]).map((object) =>
    isFields(object.contract) ? object.contract : object,
  );
  // Prose after the contract may quote a manifest, which has "files" too.
  const written = objects.findLast((object) => "checks" in object) ?? objects.findLast((object) => "files" in object);
  if (!written) throw new UsageError(whyNone(reply));
  return {
    ...without([], written),
    checks: items(written.checks),
    files: files(written.files),
    holdout: files(written.holdout),
    setup: commandLine(written.setup),
    build: commandLine(written.build),
  };
}

function whyNone(reply: string): string {
  const none = `no JSON object with "checks" is in a reply that ends ${JSON.stringify(reply.trim().slice(-200))}`;
  // The refusal is logged, where a worker could read it.
  if (reply.includes('"holdout"'))
    return 'the reply is not one valid JSON object with "checks"; look to its quotes and escapes';
  if (!reply.includes('"checks"')) return none;
  try {
    JSON.parse(reply.slice(reply.search(/\{\s*"/), reply.lastIndexOf("}") + 1));
    return none;
  } catch (error) {
    return `${none}; as JSON it fails with: ${error instanceof Error ? error.message : error}`;
  }
}

/** A list of files, or a map from paths to their text. */
function files(given: unknown): unknown[] {
  const isMap = isFields(given) && !("path" in given);
  return items(isMap ? Object.entries(given).map(([path, content]) => ({ path, content })) : given);
}

function items(given: unknown): unknown[] {
  return asList(given || undefined).map((item) => (isFields(item) ? without(REMARKS, item) : item));
}

function commandLine(given: unknown): unknown {
  const isSteps = Array.isArray(given) && given.every((step) => typeof step === "string");
  return (isSteps ? given.join(" && ") : given) || undefined;
}

/** A null is a key that was left out. */
function without(keys: readonly string[], fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key, value]) => value !== null && !keys.includes(key)));
}
