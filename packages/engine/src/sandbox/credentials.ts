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
  const configs = [path.join(home, ".config"), env.XDG_CONFIG_HOME ?? []].flat();
  const named = NAMING_VARIABLES.flatMap((name) => env[name]?.replace(/^unix:\/\//, "").split(path.delimiter) ?? []);
  const hidden = [
    ...(process.platform === "linux" ? ON_MACHINE : []),
    `/tmp/tmux-${process.getuid?.()}`,
    ...IN_HOME.map((entry) => path.join(home, entry)),
    ...(env.CARGO_HOME ? ["credentials", "credentials.toml"].map((name) => `${env.CARGO_HOME}/${name}`) : []),
    ...configs.flatMap((folder) => IN_CONFIG.map((entry) => path.join(folder, entry))),
    // A variable that names the home or temporary folder itself would hide all the programs in it.
    ...named.filter((place) => path.isAbsolute(place) && ![home, os.tmpdir(), "/tmp", "/"].includes(place)),
  ];
  const userconfig = env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig ?? [];
  return [
    ...hidden.map((place): PathRule => ({ path: place, access: "hide" })),
    ...STILL_NEEDED.map((place): PathRule => ({ path: place, access: "read" })),
    ...[PARTLY_SECRET.map((entry) => path.join(home, entry)), userconfig].flat().flatMap(redacted),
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
