import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { PathRule } from "@twokey/process";

const IN_HOME = [
  ...[".ssh", ".gnupg", ".netrc", ".password-store", ".local/share/keyrings", "Library/Keychains", ".1password"],
  ...[".git-credentials", ".git-credential-cache", ".cache/git/credential", ".Xauthority"],
  ...[".aws", ".azure", ".oci", ".kube", ".boto", ".s3cfg", ".terraformrc", ".terraform.d", ".pulumi", ".vault-token"],
  ...[".docker", ".colima", ".lima", ".orbstack", ".rd/docker.sock", ".pgpass", ".my.cnf", ".databrickscfg", ".fly"],
  ...[".pypirc", ".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials", ".local/share/gem/credentials"],
  ...[".composer/auth.json", ".bunfig.toml", ".m2/settings.xml", ".m2/settings-security.xml"],
  ...[".cache/huggingface/token", ".cache/huggingface/stored_tokens", ".local/share/uv/credentials"],
  ...[".bash_history", ".zsh_history", ".mozilla"],
];
const IN_CONFIG = [
  ...[
    "git/credentials",
    "gh",
    "hub",
    "glab-cli",
    "github-copilot",
    "gcloud",
    "doctl",
    "hcloud",
    "rclone",
    "op",
    "sops",
  ],
  ...["containers/auth.json", "helm/registry", "pypoetry/auth.toml", "composer/auth.json", "google-chrome", "chromium"],
];
/** These also say where packages come from, so they are shown without the lines that hold a secret. */
const PARTLY_SECRET = [
  ...[
    ".npmrc",
    ".yarnrc",
    ".yarnrc.yml",
    ".config/pnpm/rc",
    "Library/Preferences/pnpm/rc",
    ".gradle/gradle.properties",
  ],
  ...[
    ".config/pip/pip.conf",
    ".pip/pip.conf",
    ".config/uv/uv.toml",
    ".bundle/config",
    ".cargo/config",
    ".cargo/config.toml",
  ],
  ...[".gitconfig", ".config/git/config"],
];
/** What a variable moves out of the home folder. Both places are covered, since the old one may still be there. */
const MOVED_BY = {
  XDG_CONFIG_HOME: ".config",
  XDG_CACHE_HOME: ".cache",
  XDG_DATA_HOME: ".local/share",
  CARGO_HOME: ".cargo",
  GRADLE_USER_HOME: ".gradle",
  COMPOSER_HOME: ".composer",
  HF_HOME: ".cache/huggingface",
  BUNDLE_USER_HOME: ".bundle",
  BUNDLE_USER_CONFIG: ".bundle/config",
  NPM_CONFIG_USERCONFIG: ".npmrc",
  npm_config_userconfig: ".npmrc",
  PIP_CONFIG_FILE: ".config/pip/pip.conf",
  UV_CONFIG_FILE: ".config/uv/uv.toml",
  GIT_CONFIG_GLOBAL: ".gitconfig",
  PGPASSFILE: ".pgpass",
};
const SECRET_LINE = /^[^=]*(?:auth(?!or)|token|passw|secret|credential|key\b|extraheader)|^BUNDLE_\w+__\w+: "\S+:\S+"/i;
/** It names a section or opens a list, so it holds no value, and the file would not parse without it. */
const STRUCTURE_LINE = /^\s*\[|^[^=]*(?:=\s*[[{]|:)\s*$/;
/** With the keys hidden, git could make no commit that it was told to sign. */
const SIGNING_LINE = /^\s*gpgsign\b/i;
/** A user's name may be an email address, so the login ends at the last `@`. */
const LOGIN_IN_URL = /(?<=:\/\/)[^/\s]{1,4096}@/g;

/** Daemons act for whoever reaches their sockets, and most of those are in /run. */
const ON_MACHINE = [
  "/run",
  "/var/run",
  "/tmp/.X11-unix",
  "/etc/shadow",
  "/etc/gshadow",
  "/etc/ssh",
  "/etc/ssl/private",
];
/** What name lookups and NixOS's programs need of /run. */
const STILL_NEEDED = ["/etc/resolv.conf", "/run/current-system", "/run/opengl-driver"];
const NAMING_VARIABLES = [
  ...["SSH_AUTH_SOCK", "GNUPGHOME", "DOCKER_HOST", "DOCKER_CONFIG", "CONTAINER_HOST", "REGISTRY_AUTH_FILE", "NETRC"],
  ...["AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "AZURE_CONFIG_DIR", "CLOUDSDK_CONFIG"],
  ...["GOOGLE_APPLICATION_CREDENTIALS", "KUBECONFIG", "GH_CONFIG_DIR", "XDG_RUNTIME_DIR", "XAUTHORITY"],
];

/** Hides the user's credentials, and the sockets through which something outside would act. */
export function credentialRules(): PathRule[] {
  const { env } = process;
  const home = os.homedir();
  const named = NAMING_VARIABLES.flatMap((name) => env[name]?.replace(/^unix:\/\//, "").split(path.delimiter) ?? []);
  const hidden = [
    ...(process.platform === "linux" ? ON_MACHINE : []),
    `/tmp/tmux-${process.getuid?.()}`,
    ...placesOf([...IN_HOME, ...IN_CONFIG.map((entry) => `.config/${entry}`)]),
    // A variable that names the home or temporary folder itself would hide all the programs in it.
    ...named.filter((place) => path.isAbsolute(place) && ![home, os.tmpdir(), "/tmp", "/"].includes(place)),
  ];
  return [
    ...hidden.map((place): PathRule => ({ path: place, access: "hide" })),
    ...STILL_NEEDED.map((place): PathRule => ({ path: place, access: "read" })),
    ...placesOf(PARTLY_SECRET).flatMap(redacted),
  ];
}

/** The same for the copies in a room's home folder, apart from those that are `shown`. No link in it is followed. */
export function copiedCredentialRules(mirror: string, shown: readonly string[]): PathRule[] {
  const copies = (entries: readonly string[]) =>
    entries
      .filter((entry) => !shown.includes(path.join(os.homedir(), entry)))
      .map((entry) => path.join(mirror, entry))
      .filter(isItself);
  return [
    ...copies(IN_HOME).map((file): PathRule => ({ path: file, access: "hide" })),
    ...copies(PARTLY_SECRET).flatMap(redacted),
  ];
}

/** The repository's own config, or an included one, may ask for signing too. Nothing that an agent commits is kept. */
export function withoutSigning(): Record<string, string> {
  const given = process.env.GIT_CONFIG_PARAMETERS ?? "";
  return { GIT_CONFIG_PARAMETERS: `${given} 'commit.gpgsign=false' 'tag.gpgsign=false'`.trim() };
}

/** Whether something is there, with no link on the way to it. */
export function isItself(file: string): boolean {
  return fs.existsSync(file) && fs.realpathSync(file) === file;
}

/** Where these entries of the home folder may be. */
function placesOf(entries: readonly string[]): string[] {
  const moved = Object.entries(MOVED_BY).flatMap(([variable, usual]) => {
    const place = process.env[variable];
    const within = place ? entries.filter((entry) => `${entry}/`.startsWith(`${usual}/`)) : [];
    return within.map((entry) => path.resolve(place + entry.slice(usual.length)));
  });
  return [...new Set([...entries.map((entry) => path.join(os.homedir(), entry)), ...moved])];
}

function redacted(file: string): PathRule[] {
  try {
    if (!fs.statSync(file).isFile()) return [];
    const lines = fs.readFileSync(file, "utf8").split("\n");
    const isShown = (line: string) => STRUCTURE_LINE.test(line) || !(SECRET_LINE.test(line) || SIGNING_LINE.test(line));
    const standIn = lines.filter(isShown).join("\n");
    return [{ path: file, access: "hide", standIn: standIn.replace(LOGIN_IN_URL, "") }];
  } catch {
    return [];
  }
}
