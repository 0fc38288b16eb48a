import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { type RunId, stopMessage } from "@twokey/core/internal";
import { Privacy } from "@twokey/verify/internal";
import { Store } from "@twokey/workspace";
import { findRun, type RunQuery, Secrets, stateFolder, storeFolder, writeAtomically } from "@twokey/workspace/internal";
import { LogDamage } from "../log/line.ts";
import { secretsOf } from "../secrets.ts";
import { readRunHistory } from "./history.ts";
import { markdownOf } from "./markdown.ts";
import { PAGES } from "./pages.ts";
import { runRecordOf } from "./run-record.ts";

export interface RecordRequest extends RunQuery {
  /** The folder to write into, from `cwd`. It is made if it is missing. */
  out: string;
}

export interface WrittenRecord {
  runId: RunId;
  folder: string;
  files: string[];
}

const FORMAT = 1;
/** A page's last line, by which twokey knows it for its own and unedited. */
const STAMP = /<!-- twokey-record: v(\d+) sha256=([0-9a-f]{64}) -->\s*$/;

/** Renders a run's record. If any file in the way is not twokey's own, it throws a `UsageError` and writes none. */
export async function writeRecord(
  { id, cwd, out }: RecordRequest,
  { home }: { home?: string } = {},
): Promise<WrittenRecord> {
  const location = findRun(stateFolder(home), cwd, id);
  const history = await readRunHistory(location).catch((error: unknown) => {
    if (!(error instanceof LogDamage)) throw error;
    throw new Error(stopMessage({ code: "log-damaged", line: error.line, detail: error.message }, location.logPath));
  });
  const record = runRecordOf(history);
  // A record needs only the log, should someone have cleared the snapshots away.
  const store = new Store(storeFolder(location.projectFolder));
  const secrets = await secretsOf(history.state, store).catch(() => Secrets.ofEnv());
  const privacy = new Privacy({ project: history.state.project.root, state: stateFolder(home) }, secrets);
  const folder = path.resolve(cwd, out);
  const pages = PAGES.flatMap(({ file, title, blocks }) => {
    const body = privacy.mask(blocks(record));
    if (body.length === 0) return [];
    const text = `${markdownOf([{ heading: `${title}: run ${location.runId}`, level: 1 }, ...body])}\n`;
    return {
      file: path.join(folder, file),
      text: `${text}<!-- twokey-record: v${FORMAT} sha256=${hashOf(text)} -->\n`,
    };
  });

  try {
    const obstacles = pages.flatMap(({ file }) => obstacleAt(file) ?? []);
    if (obstacles.length > 0)
      throw new UsageError(`${obstacles.join("; ")}. Nothing was written; move that away, or give another --out`);
    for (const { file, text } of pages) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      await writeAtomically(file, text);
    }
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw new UsageError(`cannot write into ${folder} (${error.code}); give --out a folder that you can write to`);
  }
  return { runId: location.runId, folder, files: pages.map(({ file }) => file) };
}

function obstacleAt(file: string): string | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  // A checkout or an editor may have changed the line ends, or added a byte order mark.
  const text = stats.isFile() ? fs.readFileSync(file, "utf8").replace(/^\uFEFF|\r(?=\n)/g, "") : "";
  const stamp = STAMP.exec(text);
  if (!text.includes("<!-- twokey-record: ")) return `${file} was not written by twokey`;
  if (Number(stamp?.[1]) > FORMAT) return `${file} was written by a later twokey`;
  return stamp?.[2] === hashOf(text.slice(0, stamp?.index)) ? undefined : `${file} has been edited`;
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
