/** A project in which `double` is wrong, with a test that shows it and one that passes. */
export interface Runner {
  name: string;
  /** It runs in every CI. The others run with `npm run test:runners`. */
  isCommon?: boolean;
  /** Programs that must be on PATH. */
  needs?: string[];
  /** Absent, it is the command that `twokey init` finds. */
  check?: string;
  /** How many tests it reports, if not two. */
  count?: number;
  files: Record<string, string>;
  install?: string;
  /** Its path, and its text around the body of `double`. */
  source: [path: string, text: (body: string) => string];
  bodies: { wrong: string; right: string; exits: string };
  /** Its path, and its text around the first test. */
  tests: [path: string, text: (first: string) => string];
  /** The first test, and the same when it is skipped. */
  test(title: string, expected: number): string;
  skipped: string;
}
