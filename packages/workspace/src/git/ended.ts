/** How a git command ended. There is no `code` if it was not started, or was killed. */
export interface Ended {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

export const MOST_OUTPUT = 2 ** 30;
export const TOO_MUCH: Ended = { code: null, stdout: Buffer.alloc(0), stderr: "it printed more than 1 GiB" };
