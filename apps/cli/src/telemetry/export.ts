import { setTimeout as sleep } from "node:timers/promises";
import { defaultTextMapGetter, ROOT_CONTEXT } from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Progress } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import manifest from "../../package.json" with { type: "json" };
import type { Destination } from "./destination.ts";
import { RunSpans } from "./spans.ts";

const LONGEST_FLUSH_MS = 1500;

/** The SDK reads the other standard variables itself: headers, compression, certificates, the sampler. */
export function exportTo({ url, protocol }: Destination, warn: (text: string) => void): Tracing {
  const exporter = new (protocol === "http/json" ? JsonExporter : ProtobufExporter)({ url });
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "twokey", "service.version": manifest.version }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  const carrier = { traceparent: process.env.TRACEPARENT, tracestate: process.env.TRACESTATE };
  const parent = new W3CTraceContextPropagator().extract(ROOT_CONTEXT, carrier, defaultTextMapGetter);
  const spans = new RunSpans(provider.getTracer("twokey", manifest.version), parent);
  return {
    update: (progress) => spans.update(progress),
    async close(result) {
      spans.close(result);
      const sent = provider.shutdown().then(
        () => true,
        () => false,
      );
      if (await Promise.race([sent, sleep(LONGEST_FLUSH_MS, false, { ref: false })])) return;
      warn(`the collector at ${new URL(url).host} has not taken the last spans.`);
    },
  };
}

export interface Tracing {
  update(progress: Progress): void;
  /** Ends every span, and gives the collector a moment to take them. Never throws. */
  close(result?: RunResult): Promise<void>;
}
