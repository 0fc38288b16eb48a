/** Picks out processes: those with a mark that starts with `mark`, and the members of `group`. */
export interface Selector {
  mark: string;
  group?: number;
}

export interface FoundProcess {
  pid: number;
  group: number;
}

export function hasMark(marks: string | undefined, { mark }: Selector): boolean {
  return marks?.split(":").some((candidate) => candidate.startsWith(mark)) ?? false;
}
