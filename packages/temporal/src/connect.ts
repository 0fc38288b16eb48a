import { Connection, isGrpcServiceError } from "@temporalio/client";
import { causeOf, type configOf } from "./config.ts";
import { retryWhileOpen } from "./retry.ts";

type Config = ReturnType<typeof configOf>;

export const CONNECT_MS = 4000;
const SECOND_TRY_MS = 1000;
const UNAVAILABLE = 14;

/** A connection to a server that has answered, and knows the namespace. Rejects within seconds, with the cause. */
export async function connect(config: Config): Promise<Connection> {
  const { connection: options, namespace } = config;
  let connection: Connection | undefined;
  try {
    connection = await Connection.connect({ ...options, connectTimeout: CONNECT_MS, interceptors: [retryWhileOpen] });
    await describe(connection, namespace, CONNECT_MS);
    return connection;
  } catch (error) {
    await connection?.close();
    throw unusable(options.address, (!connection && (await whyUnreachable(config))) || error);
  }
}

export function unusable(address: string, error: unknown): Error {
  const cause = causeOf(error);
  // The worker's native code describes an error as a Rust value, with the sentence inside.
  return new Error(
    `the Temporal server at ${address} cannot be used: ${/message: "([^"]+)"/.exec(cause)?.[1] ?? cause}`,
  );
}

/** Connecting says only that its time is up. A call that is not tried again says what the socket or TLS met. */
async function whyUnreachable({ connection: options, namespace }: Config): Promise<string | undefined> {
  let connection: Connection | undefined;
  try {
    connection = Connection.lazy({ ...options, interceptors: [] });
    await describe(connection, namespace, SECOND_TRY_MS);
    return undefined;
  } catch (error) {
    if (!isGrpcServiceError(error) || error.code !== UNAVAILABLE) return undefined;
    const tls = /SSL routines:\w+:([^:]+)/.exec(error.details)?.[1];
    if (tls) return `TLS failed (${tls})`;
    // For a name with several addresses, the last error may be "null".
    return (
      /Last error: Error: (.+?)(?: \(\d{4}-|\. Resolution)/.exec(error.details)?.[1] ?? "no connection could be made"
    );
  } finally {
    await connection?.close();
  }
}

function describe(connection: Connection, namespace: string, withinMs: number): Promise<unknown> {
  return connection.withDeadline(Date.now() + withinMs, () =>
    connection.workflowService.describeNamespace({ namespace }),
  );
}
