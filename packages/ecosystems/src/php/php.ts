import type { Ecosystem } from "../ecosystem.ts";
import { JSON_FORMAT } from "../manifest/formats.ts";
import { withProtectedParts } from "../manifest/manifest.ts";

export const php: Ecosystem = {
  name: "php",
  source: /\.php$/,
  runners: ["phpunit"],
  runnerFiles: /^phpunit\.xml(?:\.dist)?$/,
  manifests: { "composer.json": withProtectedParts(JSON_FORMAT, "scripts", () => ["scripts"]) },
  installers: [{ lockfile: "composer.lock", run: "composer install", into: "vendor" }],
  dependencyFiles: /^composer\.json$/,
};
