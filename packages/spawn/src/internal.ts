// For twokey's own packages. Any release may change it.
export { setAside } from "./batch/folder.ts";
export { writeReport } from "./batch/report.ts";
export { summaryOf } from "./batch/status.ts";
export { faultLine } from "./fault.ts";
export {
  bodyPath,
  type JobFolder,
  jobEnv,
  jobFolderOf,
  writeJobFolder,
  writeSharedJobFiles,
} from "./job/job-folder.ts";
export { namedOutputs, outputsOf } from "./job/outputs.ts";
export { locateTemplates } from "./playbook/locate.ts";
export { readPlaybook } from "./playbook/read.ts";
export type { Template } from "./template/catalogue.ts";
export { describeCatalogue } from "./template/describe.ts";
export { readTemplates } from "./template/sources.ts";
