export { readDelegation } from "./delegation.ts";
export { Floor } from "./floor.ts";
export { type Finished, type Landing, land } from "./land.ts";
export { readOutbox } from "./notes/outbox.ts";
export { ownerOf } from "./notes/owners.ts";
export { describeNote, inboxOf, ledgerOf, notesToReview, summaryOf } from "./notes/views.ts";
export { SharedRooms } from "./shared-rooms.ts";
export { tasksOf } from "./tasks.ts";
export { describeSetback } from "./words.ts";
