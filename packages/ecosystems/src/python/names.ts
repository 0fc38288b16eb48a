/** `tests.test_math` lives in `tests/test_math.py`, as seen from the folder that the runner imports from. */
export function fileOfModule(module: string): string | undefined {
  return module === "" || module === "__main__" ? undefined : `${module.replaceAll(".", "/")}.py`;
}

/** Splits `tests.test_math.TestMath` where the capitals begin, since nothing else marks the end of the module. */
export function splitDotted(dotted: string): { file: string | undefined; classes: string[] } {
  const classes = dotted.split(".");
  const module = classes.splice(0, classes.findLastIndex((part) => !/^[A-Z]/.test(part)) + 1);
  return { file: fileOfModule(module.join(".")), classes };
}
