import fs from "node:fs";

export interface Address {
  host: string;
  /** Absence means any. */
  port?: number;
}

const ADDRESS = /^((?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])\.?(?::(\d{1,5}))?$/;
const LOOPBACK = ["localhost", "127.0.0.1", "::1"];
const LISTENING = /^\s*\d+: \w+:(\w{4}) \w+:0000 0A /gm;

/** Undefined for anything but `HOST` or `HOST:PORT`. */
export function parseAddress(text: string): Address | undefined {
  const [, host, port] = ADDRESS.exec(text.toLowerCase()) ?? [];
  if (host === undefined || Number(port) > 65_535 || Number(port) === 0) return undefined;
  return { host: host.replace(/^\[|\]$/g, ""), port: port === undefined ? undefined : Number(port) };
}

export function isAllowed(allowed: readonly Address[], { host, port }: Required<Address>): boolean {
  const isHost = (pattern: string) =>
    pattern.startsWith("*.")
      ? host.endsWith(pattern.slice(1))
      : pattern === host || (LOOPBACK.includes(pattern) && LOOPBACK.includes(host));
  return allowed.some((entry) => isHost(entry.host) && (entry.port ?? port) === port);
}

/** The ports of this machine's loopback that are allowed. Where that is all of them, those that are open now. */
export function loopbackPorts(allowed: readonly Address[]): number[] {
  const local = allowed.filter(({ host }) => LOOPBACK.includes(host));
  return [...new Set(local.flatMap(({ port }) => port ?? openPorts()))];
}

function openPorts(): number[] {
  return ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter((table) => fs.existsSync(table))
    .flatMap((table) => [...fs.readFileSync(table, "utf8").matchAll(LISTENING)])
    .map(([, port = ""]) => Number.parseInt(port, 16));
}
