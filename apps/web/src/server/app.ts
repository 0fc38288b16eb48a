import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { createApi } from "./api.ts";
import { ownAddressOnly, strictHeaders, tokenOnly } from "./guards.ts";
import type { Host } from "./host.ts";
import { reply } from "./reply.ts";

const LARGEST_BODY = 1024 * 1024;

const PAGE = [
  ["/", "page.html", "text/html"],
  ["/page.js", "page.js", "text/javascript"],
  ["/page.css", "page.css", "text/css"],
  ["/page.svg", "page.svg", "image/svg+xml"],
] as const;

export function createApp(host: Host, { token, port }: { token: string; port(): number }): Hono {
  const app = new Hono();
  const onError = () => {
    throw new HTTPException(413, { message: "the request is larger than 1 MB" });
  };
  app.use(strictHeaders, ownAddressOnly(port));
  app.use("/api/*", tokenOnly(token), bodyLimit({ maxSize: LARGEST_BODY, onError }));
  app.route("/api", createApi(host));
  for (const [route, file, type] of PAGE) {
    const text = fs.readFileSync(path.join(host.pageFolder, file), "utf8");
    app.get(route, (c) => c.body(text, 200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" }));
  }
  app.notFound((c) => reply(c, { error: "there is nothing at this address" }, 404));
  app.onError((error, c) => {
    const status = error instanceof HTTPException ? error.status : error instanceof UsageError ? 400 : 500;
    return reply(c, { error: error.message }, status);
  });
  return app;
}
