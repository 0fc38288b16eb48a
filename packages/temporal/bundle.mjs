// Bundles the workflow once, since a worker that did it itself would take many seconds to start.
import fs from "node:fs";
import path from "node:path";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { licenceNotices } from "../../scripts/licence-notices.mjs";

const MAP = "//# sourceMappingURL=data:application/json;charset=utf-8;base64,";

const bundle = await bundleWorkflowCode({
  workflowsPath: path.resolve("dist/workflows.js"),
  logger: new DefaultLogger("ERROR"),
});
// Neither the code nor the source map, which Temporal requires, may say where the package was built.
const portable = (/** @type {string} */ text) => text.replaceAll(path.resolve("../.."), "");
const [code = "", encoded = ""] = bundle.code.split(MAP);
const { sourcesContent: _, ...map } = JSON.parse(Buffer.from(encoded, "base64").toString());
const inlined = Buffer.from(portable(JSON.stringify(map))).toString("base64");
fs.writeFileSync("dist/workflows.bundle.js", `${portable(code)}${MAP}${inlined}`);
fs.writeFileSync("dist/THIRD-PARTY-LICENSES", licenceNotices(map.sources.filter(path.isAbsolute)));
// pnpm packs the workspace's licence only into a package that has no file of such a name.
fs.copyFileSync("../../LICENSE", "dist/LICENSE");
