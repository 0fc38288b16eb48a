/** Takes away what comes with text pasted from a page, and JSON's comments. Line numbers are kept. */
export function plainYaml(text: string): string {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*)```\w*(\n.*\n)```\s*$/s, "$1$2");
  const isJson = /^\s*(?:\[\s*)?(?:\/[/*]|\{\s*(?:"|\/[/*]))/.test(plain);
  return isJson && /\/[/*]|\u00a0/.test(plain) ? withoutComments(plain) : plain;
}

/** Text from a web page is indented with spaces that do not break. */
export function withPlainIndents(text: string): string {
  if (!text.includes("\u00a0")) return text;
  return text.replace(/^[ \u00a0]*(?:-[ \u00a0])?(?:[\w"'./-]+:\u00a0)?/gm, (start) => start.replaceAll("\u00a0", " "));
}

/** Edits code units in place, since a list of matches would be many times the size of the text. */
function withoutComments(json: string): string {
  const units = Buffer.from(json, "utf16le");
  const blank = (from: number, to: number) => {
    for (let index = from; index < to; index += 1) if (json[index] !== "\n") units.writeUInt16LE(0x20, 2 * index);
    return to - 1;
  };
  const lastCloser = json.lastIndexOf("*/");
  let inString = false;
  for (let index = 0; index < json.length; index += 1) {
    const char = json[index];
    if (char === '"' || char === "\n") inString = char === '"' && !inString;
    else if (inString) index += char === "\\" ? 1 : 0;
    else if (char === "\u00a0") blank(index, index + 1);
    else if (json.startsWith("//", index)) index = blank(index, json.indexOf("\n", index) + 1 || json.length);
    else if (json.startsWith("/*", index) && index + 2 <= lastCloser)
      index = blank(index, json.indexOf("*/", index + 2) + 2);
  }
  return units.toString("utf16le");
}
