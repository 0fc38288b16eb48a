import fs from "node:fs";
import path from "node:path";

/** The folder of the innermost package on a path. */
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

/**
 * The licence texts of the third-party packages that own these files.
 * @param {readonly string[]} bundledFiles
 */
export function licenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = [...folders].map(noticeOf).sort();
  return `${["twokey's bundle includes the packages below.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  const read = (/** @type {string} */ file) => fs.readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const files = fs.readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length > 0) return [`${name} ${version}`, ...files.map(read)].join("\n\n");
  if (!license) throw new Error(`${name} ${version} states no licence, so it cannot be bundled`);
  const credit = author ? `, by ${author.name ?? author}` : "";
  const terms = `Its manifest names ${license}: https://spdx.org/licenses/${license}.html`;
  return `${name} ${version}${credit}\n\nIt ships no licence file. ${terms}`;
}
