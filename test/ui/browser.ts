import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((what) => `--disable-${what}`);

/** The Chromium on PATH, with none of its own requests. */
export function launchChromium() {
  const executablePath = execFileSync("/bin/sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: [...QUIET, "--no-first-run"] });
}
