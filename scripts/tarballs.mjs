// Packs the built CLI and every library into a folder, by default `tarballs`. Each tarball names the others that it
// needs by their files, so it installs alone and npm never asks the registry for a package of ours.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const destination = path.resolve(process.argv[2] ?? path.join(root, "tarballs"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-pack-"));

try {
  // pnpm puts versions in place of `workspace:*`.
  const pnpm = path.join(root, "node_modules/.bin/pnpm");
  execFileSync(pnpm, ["--recursive", "pack", "--pack-destination", scratch], { cwd: root, stdio: "pipe" });
  fs.mkdirSync(destination, { recursive: true });
  for (const file of fs.readdirSync(scratch)) repack(file);
  console.log(`The tarballs are in ${destination}. Keep them together, and install any one with npm.`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}

/** @param {string} file */
function repack(file) {
  const folder = fs.mkdtempSync(path.join(scratch, "unpacked-"));
  execFileSync("tar", ["-xzf", path.join(scratch, file), "-C", folder]);
  const manifestFile = path.join(folder, "package/package.json");
  const manifest = JSON.parse(fs.readFileSync(manifestFile, "utf8"));
  if (manifest.private) return;
  for (const name of Object.keys(manifest.dependencies ?? {}).filter((one) => one.startsWith("@twokey/")))
    manifest.dependencies[name] = `file:${name.replace("@twokey/", "twokey-")}-${manifest.version}.tgz`;
  fs.writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("tar", ["-czf", path.join(destination, file), "-C", folder, "package"]);
}
