export interface Destination {
  url: string;
  protocol: "http/protobuf" | "http/json";
}

/**
 * Where the standard variables send spans: nowhere, if they name no endpoint. The exporters would fall back to a port
 * on this machine, so an address that cannot be used is a `problem` here and never reaches them.
 */
export function destinationOf(env: NodeJS.ProcessEnv): Destination | { problem: string } | undefined {
  const read = (name: string) => env[`OTEL_${name}`]?.trim() || undefined;
  const exporters = (read("TRACES_EXPORTER") ?? "otlp").toLowerCase().split(/\s*,\s*/);
  if (read("SDK_DISABLED")?.toLowerCase() === "true" || !exporters.includes("otlp")) return undefined;

  const [exact, base] = [read("EXPORTER_OTLP_TRACES_ENDPOINT"), read("EXPORTER_OTLP_ENDPOINT")];
  const address = exact ?? base;
  if (address === undefined) return undefined;
  if (!/^https?:\/\/[^/]/i.test(address) || !URL.canParse(address))
    return { problem: `OTEL_EXPORTER_OTLP_${exact ? "TRACES_" : ""}ENDPOINT is not an http:// or https:// address` };
  const url = new URL(address);
  if (!exact) url.pathname = url.pathname.replace(/\/?$/, "/v1/traces");

  const protocol = (read("EXPORTER_OTLP_TRACES_PROTOCOL") ?? read("EXPORTER_OTLP_PROTOCOL"))?.toLowerCase();
  if (protocol === undefined || protocol === "http/protobuf" || protocol === "http/json")
    return { url: url.href, protocol: protocol ?? "http/protobuf" };
  return { problem: `the OTLP protocol is ${protocol}, and twokey speaks http/protobuf and http/json` };
}
