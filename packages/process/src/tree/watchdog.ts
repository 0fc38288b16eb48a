import { Socket } from "node:net";
import type { Writable } from "node:stream";
import { execa } from "execa";
import { currentOwner, MARKS_VARIABLE, setLockLimit } from "./marks.ts";

// No code of ours runs after `kill -9`, but the kernel closes our pipes. This script reads the list of live groups
// from one, and cleans up when it closes. It sheds any mark of its own, so that it outlives a supervisor that an
// outer one kills. It stops at the first round that finds nobody new, since a zombie stays listed.
const SCRIPT = `
${setLockLimit("unlimited")}
owner=$1
in_env="${MARKS_VARIABLE}=([0-9]+:)*$owner"

marked() {
  if [ -d /proc/self ]; then
    grep -lsE "^Max file locks +$owner[0-9]{8} " /proc/[0-9]*/limits | cut -d/ -f3
    grep -lsE "$in_env" /proc/[0-9]*/environ | cut -d/ -f3
  else
    ps -axEww -o pid=,command= | grep -E " $in_env" | awk '{ print $1 }'
  fi
}

while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done

killed=" " again=yes
while [ "$again" ]; do
  again=
  for pid in $(marked); do
    case $killed in *" $pid "*) continue ;; esac
    kill -s KILL "$pid"
    killed="$killed$pid " again=yes
  done
done
`;

const liveGroups = new Set<number>();
let lifeline: Writable | undefined;

/** Makes sure that everything with this owner's mark is killed when this process ends, however it ends. */
export function ensureWatchdog(): void {
  if (lifeline) return;
  const watchdog = execa("/bin/sh", ["-c", SCRIPT, "twokey-watchdog", currentOwner()], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
    extendEnv: false,
    reject: false,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const forget = () => {
    lifeline = undefined;
  };
  watchdog.once("error", forget).once("exit", forget).unref();
  // A spawn that ran out of file descriptors has no pipe. The next step tries again.
  if (!(watchdog.stdin instanceof Socket)) return;
  lifeline = watchdog.stdin.unref().on("error", () => {});
  sendGroups();
}

/** Has the watchdog kill a process group too, until the returned function is called. */
export function guardGroup(group: number): () => void {
  liveGroups.add(group);
  sendGroups();
  return () => {
    liveGroups.delete(group);
    sendGroups();
  };
}

function sendGroups(): void {
  lifeline?.write(`${[...liveGroups].join(" ")}\n`);
}
