import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { Wave } from "@twokey/core/internal";
import { type Config, folderOfLane, readConfig } from "./config.ts";
import type { WaveDocument } from "./document.ts";
import { fault } from "./fault.ts";
import { readWave } from "./read-wave.ts";
import type { Surroundings } from "./surroundings.ts";

type Places = Pick<Surroundings, "cwd" | "root">;

const WAVE_FILE = /^wave-(\d+)\.md$/i;

/** The name under which runs record a wave. A spec has the name of its markdown, which is beside it or above `specs/`. */
export function nameOfWave(file: string, { cwd, root }: Places): Pick<Wave, "lane" | "file"> {
  const { dir, name, ext, base } = path.parse(path.resolve(cwd, file));
  const isSpec = ext.toLowerCase() === ".json";
  const folder = isSpec && path.basename(dir) === "specs" ? path.dirname(dir) : dir;
  const real = (place: string) => (fs.existsSync(place) ? fs.realpathSync(place) : place);
  return { lane: path.relative(real(root), real(folder)) || ".", file: isSpec ? `${name}.md` : base };
}

/** A folder's wave files, in the order of their numbers. */
export function wavesIn(folder: string, cwd: string): { file: string; number: number }[] {
  const place = path.resolve(cwd, folder);
  if (!fs.existsSync(place) || !fs.statSync(place).isDirectory()) return [];
  const waves = fs
    .readdirSync(place)
    .flatMap((name) => {
      const [, number] = WAVE_FILE.exec(name) ?? [];
      return number === undefined ? [] : { file: path.join(folder, name), number: Number(number) };
    })
    .sort((a, b) => a.number - b.number);
  const twin = waves.findIndex(({ number }, index) => number === waves[index + 1]?.number);
  if (twin === -1) return waves;
  throw new UsageError(`${waves[twin]?.file} and ${waves[twin + 1]?.file} have the same number; rename one`);
}

/**
 * The files of the waves that this one names under "Depends on". Refuses a cycle, also one that goes through the
 * order of a lane.
 */
export async function dependenciesOf(
  document: WaveDocument,
  around: Places & Pick<Surroundings, "read">,
): Promise<string[]> {
  if (document.dependsOn.length === 0) return [];
  const config = await readConfig(around.read);
  const keyOf = (file: string) => path.join(...Object.values(nameOfWave(file, around)));
  const named = ({ file, dependsOn }: WaveDocument) => dependsOn.map((one) => locate(one, file, config, around.cwd));
  const own = named(document);
  const seen = new Set<string>();

  const wayBack = async (file: string): Promise<string[] | undefined> => {
    if (keyOf(file) === keyOf(document.file)) return [file];
    if (seen.has(keyOf(file))) return undefined;
    seen.add(keyOf(file));
    const lane = wavesIn(path.dirname(file), around.cwd).map((wave) => wave.file);
    const before = lane[lane.indexOf(path.normalize(file)) - 1];
    for (const next of [...named(readWave((await around.read(file)) ?? "", file)), ...(before ? [before] : [])]) {
      const way = await wayBack(next);
      if (way) return [file, ...way];
    }
    return undefined;
  };
  for (const [index, { at }] of document.dependsOn.entries()) {
    const way = await wayBack(own[index] ?? "");
    if (way)
      throw fault(at, `these waves wait for each other in a cycle: ${[document.file, ...way].join(" -> ")}; break it`);
  }
  return own;
}

function locate(
  { where, wave, at }: WaveDocument["dependsOn"][number],
  from: string,
  config: Config,
  cwd: string,
): string {
  const here = path.dirname(from);
  const found =
    wave === undefined
      ? [where, path.join(here, where), path.join(here, "..", where)].find((file) =>
          fs.existsSync(path.resolve(cwd, file)),
        )
      : [where, path.join(here, "..", where), path.join(here, where), folderOfLane(config, where)]
          .flatMap((folder) => wavesIn(folder, cwd))
          .find(({ number }) => number === wave)?.file;
  if (found) return path.normalize(found);
  const what = wave === undefined ? where : `wave-${wave}.md in a lane ${where}`;
  throw fault(at, `there is no ${what}; give the lane's folder and a number, or the path of the wave file`);
}
