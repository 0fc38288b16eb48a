import path from "node:path";
import type { Ecosystem } from "../ecosystem.ts";
import { JSON_FORMAT } from "../manifest/formats.ts";
import { withProtectedParts } from "../manifest/manifest.ts";

/** PHP runs this before every script. PHPUnit takes no option from the environment, so it adds one to the arguments. */
const PREPEND = `<?php
if (preg_match('~(^|/)(phpunit|pest)(\\.phar)?$~', $_SERVER['argv'][0] ?? '')) {
    $flags = ['--log-junit', __DIR__ . '/phpunit-' . getmypid() . '.xml'];
    array_splice($_SERVER['argv'], 1, 0, $flags);
    $_SERVER['argc'] += 2;
}
`;

const SETTINGS = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];

export const php: Ecosystem = {
  name: "php",
  source: /\.php$/,
  runners: ["phpunit", "pest"],
  findTestCommand({ read }) {
    if (/"test"\s*:/.test(read("composer.json") ?? "")) return "composer test";
    if (!SETTINGS.some((name) => read(name) !== undefined)) return undefined;
    return read("composer.json")?.includes("phpunit") ? "vendor/bin/phpunit" : "phpunit";
  },
  async naming({ env, commands, hasEnding, mentions, reportFolder }) {
    if (!hasEnding(".php") || commands.some((text) => text.includes("junit"))) return {};
    if (
      await mentions(
        ["junit"],
        [...SETTINGS, "composer.json"].map((name) => `*${name}`),
      )
    )
      return {};
    return {
      helpers: {
        "twokey.php": PREPEND,
        "twokey.ini": `auto_prepend_file="${path.join(reportFolder, "twokey.php")}"\n`,
      },
      // An empty entry stands for the folder that PHP would read anyway.
      env: { PHP_INI_SCAN_DIR: `${env.PHP_INI_SCAN_DIR ?? ""}:${reportFolder}` },
    };
  },
  runnerFiles: /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/,
  manifests: { "composer.json": withProtectedParts(JSON_FORMAT, "scripts", () => ["scripts", "autoload-dev"]) },
  installers: [{ lockfile: "composer.lock", run: "composer install", into: "vendor" }],
  dependencyFiles: /^composer\.json$/,
  syntaxChecks: () => [{ extension: "php", words: ["php", "-l"] }],
};
