import os from "node:os";

const NETWORK = Object.entries(process.env).filter(([name]) =>
  /proxy|cert|ca_bundle|^npm_config_registry$/i.test(name),
);

/** For a scenario that installs from the package registry: the caller's network settings, and a cache that all share. */
export const REGISTRY = {
  ...Object.fromEntries(NETWORK),
  npm_config_offline: "false",
  npm_config_prefer_offline: "true",
  npm_config_cache: `${os.tmpdir()}/twokey-test-npm-cache`,
};
