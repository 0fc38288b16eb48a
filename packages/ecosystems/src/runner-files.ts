import { ECOSYSTEMS } from "./ecosystems.ts";

export function runnerConfiguration(programs: ReadonlySet<string>): (file: string) => boolean {
  const names = ECOSYSTEMS.flatMap(({ runnerFiles = [], programFiles = {} }) =>
    Object.entries(programFiles)
      .flatMap(([program, name]) => (programs.has(program) ? name : []))
      .concat(runnerFiles),
  );
  const paths = ECOSYSTEMS.flatMap(({ runnerPaths = [] }) => runnerPaths);
  return (file) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    return names.some((pattern) => pattern.test(name)) || paths.some((pattern) => pattern.test(file));
  };
}
