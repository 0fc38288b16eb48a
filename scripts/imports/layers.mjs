import path from "node:path";

/** From the top down. A package may import only from the layers below its own. */
const LAYERS = [
  ["app"],
  ["web"],
  ["temporal", "adapter"],
  ["engine"],
  ["runs"],
  ["wave", "spawn"],
  ["verify"],
  ["sandbox"],
  ["harness-kit", "workspace", "contract", "ecosystems"],
  ["process"],
  ["core"],
];

/**
 * What the layers call the package in this folder: `app` (but for `web`), `adapter`, or else the folder's name.
 * @param {string} folder
 */
export function kindOf(folder) {
  const name = path.basename(folder);
  if (path.dirname(folder) === "apps") return name === "web" ? name : "app";
  return name.startsWith("harness-") && name !== "harness-kit" ? "adapter" : name;
}

/** @param {string} kind */
export function hasLayer(kind) {
  return depthOf(kind) >= 0;
}

/**
 * @param {string} kind
 * @param {string} other
 */
export function isBelow(kind, other) {
  return depthOf(kind) > depthOf(other);
}

/** @param {string} kind */
function depthOf(kind) {
  return LAYERS.findIndex((layer) => layer.includes(kind));
}
