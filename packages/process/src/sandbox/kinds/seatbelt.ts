import type { SettledRule, Wrapper } from "../sandbox.ts";

const BASE = [
  "(version 1)",
  "(allow default)",
  "(deny file-write*)",
  '(allow file-write-data file-ioctl (subpath "/dev"))',
  "(deny signal)",
  "(allow signal (target same-sandbox))",
  // Each of these would have a process outside do the work.
  "(deny appleevent-send lsopen job-creation)",
  "(deny network-outbound (remote unix-socket))",
];
const ONLINE = ['(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))'];
/** There are no network namespaces, so this loopback is the machine's own. */
const OFFLINE = ["(deny network-outbound (remote ip))", '(allow network-outbound (remote ip "localhost:*"))'];

export const seatbelt: Wrapper = {
  programs: ["sandbox-exec"],
  remedy: "it comes with macOS alone, and cannot start inside another sandbox",
  args: ({ argv, rules, hasNetwork }) => [
    // As parameters, paths need no quoting.
    ...rules.flatMap((rule, index) => ["-D", `P${index}=${rule.path}`]),
    ...["-p", [...BASE, ...(hasNetwork ? ONLINE : OFFLINE), ...rules.flatMap(clauses)].join("\n")],
    ...argv,
  ],
};

/** In a profile, the last clause that matches decides. A hidden folder's metadata is the way to what shows through. */
function clauses({ access }: SettledRule, index: number): string[] {
  const place = `(subpath (param "P${index}"))`;
  const verb = (isAllowed: boolean) => (isAllowed ? "allow" : "deny");
  return [
    `(${verb(access !== "hide")} file-read-data ${place})`,
    `(${verb(access === "write")} file-write* ${place})`,
    `(${verb(access === "write")} network-outbound (remote unix-socket ${place}))`,
  ];
}
