export { isTestPath } from "./conventions.ts";
export type { Ecosystem } from "./ecosystem.ts";
export { ECOSYSTEMS, ecosystemOf, findTestCommand } from "./ecosystems.ts";
export { readJUnit } from "./junit/read.ts";
export { readOutput } from "./read-output.ts";
export type { Report, TestResult } from "./reports/report.ts";
