import { loadClientConnectConfig } from "@temporalio/envconfig";

export interface Cluster {
  /** HOST:PORT. The default is that of Temporal's own variables or profile, as are the namespace, TLS and API key. */
  address?: string;
  /** The default is `$TEMPORAL_TASK_QUEUE`, or else `twokey`. */
  taskQueue?: string;
  /** A worker does the steps of a coordinator of the same version only. */
  version: string;
}

export function configOf({ address, taskQueue }: Cluster): {
  connection: ReturnType<typeof loadClientConnectConfig>["connectionOptions"] & { address: string };
  namespace: string;
  taskQueue: string;
} {
  const { connectionOptions, namespace = "default" } = loadClientConnectConfig();
  const server = address ?? connectionOptions.address;
  if (!server)
    throw new Error("no Temporal server is named; give --temporal-address HOST:PORT, or set TEMPORAL_ADDRESS");
  return {
    connection: { ...connectionOptions, address: server },
    namespace,
    taskQueue: taskQueue ?? (process.env.TEMPORAL_TASK_QUEUE || "twokey"),
  };
}

/** The innermost cause, which is the one that says what happened. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? causeOf(error.cause) : error.message;
}
