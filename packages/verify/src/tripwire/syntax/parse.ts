import { Program } from "./program.ts";

export type Language = "javascript" | "python" | "go" | "rust";

export function languageOf(file: string): Language | undefined {
  if (/\.[cm]?[jt]sx?$/.test(file)) return /\.d\.[cm]?ts$/.test(file) ? undefined : "javascript";
  if (file.endsWith(".py")) return "python";
  if (file.endsWith(".go")) return "go";
  return file.endsWith(".rs") ? "rust" : undefined;
}

/** Reads JavaScript or Python. A parser is loaded when its first file comes. Throws if nesting exhausts the stack. */
export async function readProgram(file: string, text: string): Promise<Program> {
  if (languageOf(file) === "python") return new Program((await import("./python.ts")).parsePython(text), "python");
  return new Program((await import("./javascript.ts")).parseJavaScript(file, text), "javascript");
}
