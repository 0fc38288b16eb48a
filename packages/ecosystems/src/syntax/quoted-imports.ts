export const QUOTED =
  /(?:\b(from|import|require|require_relative|include)[ (]{0,2}|^[ \t]*(?:\w+ )?(?="))["']([^"'\n]{1,300})["']/gm;

/** For the languages that name what they import in quotes. Go also lists such names bare, in a block. */
export function quotedImports(_file: string, text: string, { bare = false } = {}): string[] {
  return [...text.matchAll(QUOTED)].flatMap(([, keyword, name = ""]) => {
    if (keyword === undefined) return bare ? [name] : [];
    return keyword === "include" || keyword === "require_relative" ? [name, `./${name}`] : [name];
  });
}
