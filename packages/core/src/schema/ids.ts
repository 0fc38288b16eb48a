import * as z from "zod";

export const RunId = z.string().regex(/^[0-9a-z]{8,32}$/);
export type RunId = z.infer<typeof RunId>;

export const TaskId = z.string().regex(/^[A-Za-z0-9][\w./-]{0,199}$/);
export type TaskId = z.infer<typeof TaskId>;

/** The task of a plain run, and the final acceptance of a plan. */
export const MAIN_TASK: TaskId = "main";

/** Names a tree or a record in the project's object store. */
export const ObjectId = z.string().regex(/^[0-9a-f]{40}$/);
export type ObjectId = z.infer<typeof ObjectId>;

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/);
export type Sha256 = z.infer<typeof Sha256>;
