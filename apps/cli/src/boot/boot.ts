#!/usr/bin/env node
import type { main } from "../main.ts";
import { Chunks } from "./chunks.ts";
import { keepHeapSmall } from "./heap.ts";

/** The build names the chunk that holds `main.ts`. */
declare const MAIN_CHUNK: string;

const chunks = new Chunks(__dirname);
void (chunks.load(MAIN_CHUNK) as { main: typeof main }).main(process.argv.slice(2), {
  keepHeapSmall,
  keepCode: () => chunks.keepCode(),
});
