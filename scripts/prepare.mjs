// npm runs this before it packs the repository, which is also how it installs from a git URL.
import fs from "node:fs";
import path from "node:path";

const { npm_config_user_agent: client, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
const isGitInstall = process.env._PACOTE_NO_PREPARE_ !== undefined;

// pnpm runs it after each install too, and so from within the setup.
if (!client?.startsWith("pnpm/")) {
  if (isGitInstall && prefix && name) replaceLinkToClone(path.join(prefix, "lib", "node_modules", name));
  process.argv.push("--cli");
  await import("./setup.mjs");
}

/**
 * A global install from git first links its temporary clone into the prefix. It would then unpack through that link
 * and delete the clone, leaving nothing installed. With a real folder there, the files stay.
 * @param {string} destination
 */
function replaceLinkToClone(destination) {
  const isLink = fs.existsSync(destination) && fs.lstatSync(destination).isSymbolicLink();
  if (!isLink || fs.realpathSync(destination) !== process.cwd()) return;
  fs.unlinkSync(destination);
  fs.mkdirSync(destination);
}
