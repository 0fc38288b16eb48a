import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";

export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
});

/** Another site can point its own name at loopback, or have the browser send a request here. */
export function ownAddressOnly(port: () => number): MiddlewareHandler {
  return ({ req }, next) => {
    const [host = "", origin] = [req.header("host")?.toLowerCase(), req.header("origin")];
    const isOwn = ["127.0.0.1", "localhost"].some((name) => new URL(`http://${name}:${port()}`).host === host);
    if (!isOwn || (origin !== undefined && origin !== `http://${host}`))
      throw new HTTPException(403, { message: "the control center answers only at its own address, to its own page" });
    return next();
  };
}

/** The token comes in a header, as a cookie would also be sent to every other port of this machine. */
export function tokenOnly(token: string): MiddlewareHandler {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return ({ req }, next) => {
    if (!timingSafeEqual(digest(req.header("authorization") ?? ""), digest(`Bearer ${token}`)))
      throw new HTTPException(401, { message: "open the address that `twokey ui` printed, with its token" });
    return next();
  };
}
