// A path names something outside the file, whatever the file calls it: `process.env.CI`, `unittest.TestCase`.
// `()` stands for the result of a call, and `*` for a key that is not known.

export const GLOBALS = "globalThis";
export const ANY_KEY = "*";

const LONGEST = 160;
const GLOBAL_OBJECT = /^(?:globalThis|global|window|builtins|__builtins__)$/;
const MODULE_TABLE = /^(?:sys\.modules|require\.cache|module\.(?:Module\.|constructor\.)?_cache)$/;
const SAME_OBJECT = /^(?:default|__dict__|exports)$/;
const SYNONYMS: Readonly<Record<string, string>> = {
  "os.environ": "process.env",
  "os.environb": "process.env",
  "import.meta.env": "process.env",
  "Bun.env": "process.env",
  "Deno.env": "process.env",
  "module.require": "require",
  "require.main.require": "require",
  "process.mainModule": "require.main",
  "module.createRequire()": "require",
  "module.Module.createRequire()": "require",
  "unittest.mock": "mock",
  posix: "os",
  nt: "os",
};

export function rootPath(name: string): string {
  if (GLOBAL_OBJECT.test(name)) return GLOBALS;
  // Without its prefix, `node:test` is another package.
  const bare = name.replace(/^node:(?!test\b)/, "");
  return Object.hasOwn(SYNONYMS, bare) ? (SYNONYMS[bare] ?? bare) : bare.slice(0, LONGEST);
}

export function memberPath(owner: string, key: string): string {
  if (owner === GLOBALS || MODULE_TABLE.test(owner)) return rootPath(key);
  return SAME_OBJECT.test(key) && owner !== "module" ? owner : rootPath(`${owner}.${key}`);
}

export function resultPath(callee: string): string {
  return rootPath(`${callee}()`);
}
