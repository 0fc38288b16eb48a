import { expect, test } from "vitest";
import { destinationOf } from "../src/telemetry/destination.ts";

const SET = { OTEL_EXPORTER_OTLP_ENDPOINT: "https://collector.test/otlp/" };

test.each([
  [{ OTEL_SERVICE_NAME: "x", OTEL_TRACES_EXPORTER: "otlp" }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: " " }, undefined],
  [{ ...SET, OTEL_SDK_DISABLED: "TRUE" }, undefined],
  [{ ...SET, OTEL_TRACES_EXPORTER: "none" }, undefined],
  [SET, { url: "https://collector.test/otlp/v1/traces", protocol: "http/protobuf" }],
  [
    { ...SET, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "http://a.test/in" },
    expect.objectContaining({ url: "http://a.test/in" }),
  ],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "collector.test:4318" }, { problem: expect.stringContaining("ENDPOINT is not") }],
  [{ ...SET, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, { problem: expect.stringContaining("grpc") }],
])("%j sends spans to %j", (env, destination) => {
  expect(destinationOf(env)).toEqual(destination);
});
