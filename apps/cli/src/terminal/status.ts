import type { Palette } from "./text.ts";

export function paintStatus(status: string, palette: Palette): string {
  const colours: Record<string, Palette["red"]> = {
    DONE: palette.green,
    RUNNING: palette.cyan,
    INTERRUPTED: palette.yellow,
    PENDING: palette.dim,
  };
  return (colours[status] ?? palette.red)(status);
}
