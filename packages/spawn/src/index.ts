export { addInvocation } from "./batch/folder.ts";
export { type Batch, previewBatch } from "./batch/preview.ts";
export { statusText } from "./batch/status.ts";
export type { Fault } from "./fault.ts";
export { type IngestRequest, type IngestResult, ingestSpawnDir } from "./ingest.ts";
export { type Catalogue, loadCatalogue } from "./template/catalogue.ts";
