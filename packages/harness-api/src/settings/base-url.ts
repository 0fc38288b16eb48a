export type Protocol = "openai" | "anthropic";

const ROUTES: Record<Protocol, string> = { openai: "/chat/completions", anthropic: "/messages" };
const ANY_ROUTE = /\/(?:chat\/completions|messages)$/;
// Compatible servers put their version anywhere in the path, as in /v1beta/openai. Anthropic's always comes last.
const VERSIONED: Record<Protocol, RegExp> = { openai: /\/v\d\w*(?:\/|$)/, anthropic: /\/v\d\w*$/ };
const LOCAL_OR_PORTED = /^(?:localhost|[\d.]+|\[.*\]|[^/]+:\d+)(?:\/|$)/;

/** Reads a URL as people type it. Throws an error that names what is wrong. */
export function parseBaseUrl(typed: string): URL {
  const text = typed.trim();
  const whole = text.includes("://") ? text : `${LOCAL_OR_PORTED.test(text) ? "http" : "https"}://${text}`;
  const url = URL.canParse(whole) && !/^(?:\/|https?:?\/[^/])/.test(text) ? new URL(whole) : undefined;
  if (url?.username || url?.password) {
    throw new Error("the base URL holds a login: put the key in a variable, and name that with --api-key-env");
  }
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Error(`the base URL "${typed}" is not an http or https URL, such as http://localhost:8000/v1`);
}

export function protocolAt({ hostname, pathname }: URL): Protocol {
  return /anthropic|\/messages\/*$/i.test(hostname + pathname) ? "anthropic" : "openai";
}

/** Where requests are posted. A URL that already ends in a route is trusted to need no version. */
export function requestUrl(base: URL, protocol: Protocol): URL {
  const path = base.pathname.replace(/\/+$/, "");
  const version = ANY_ROUTE.test(path) || VERSIONED[protocol].test(path) ? "" : "/v1";
  const url = new URL(base);
  url.pathname = path.replace(ANY_ROUTE, "") + version + ROUTES[protocol];
  return url;
}
