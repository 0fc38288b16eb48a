// Runs the turn given as JSON in its first argument, and prints the outcome.
import { runTurn } from "@twokey/harness-kit";
import { claudeHarness } from "../src/index.ts";

const request = { cwd: process.cwd(), signal: new AbortController().signal, ...JSON.parse(process.argv[2]) };
console.log(JSON.stringify(await runTurn(claudeHarness(), request)));
