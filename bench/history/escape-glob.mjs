/**
 * A glob that matches this path alone.
 * @param {string} file
 */
export function escapeGlob(file) {
  return file.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
