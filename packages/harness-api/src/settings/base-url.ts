/** `openai` is Chat Completions, which compatible servers speak. `responses` is OpenAI's own newer API. */
export type Protocol = "openai" | "responses" | "anthropic";

const ROUTES: Record<Protocol, string> = {
  openai: "/chat/completions",
  responses: "/responses",
  anthropic: "/messages",
};
const ANY_ROUTE = /\/(?:chat\/completions|responses|messages)$/;
// Compatible servers put their version anywhere in the path, as in /v1beta/openai. Anthropic's always comes last.
const VERSIONED = { anywhere: /\/v\d\w*(?:\/|$)/, last: /\/v\d\w*$/ };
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

export function speaksResponses({ hostname, pathname }: URL): boolean {
  return (
    /\/responses\/*$/.test(pathname) || (/(?:^|\.)api\.openai\.com$/.test(hostname) && !pathname.includes("/chat/"))
  );
}

export function vendorAt({ hostname, pathname }: URL): "openai" | "anthropic" {
  return /anthropic|\/messages\/*$/i.test(hostname + pathname) ? "anthropic" : "openai";
}

/** Where requests are posted. A URL that already ends in a route is trusted to need no version. */
export function requestUrl(base: URL, protocol: Protocol): URL {
  const path = base.pathname.replace(/\/+$/, "");
  const version =
    ANY_ROUTE.test(path) || VERSIONED[protocol === "anthropic" ? "last" : "anywhere"].test(path) ? "" : "/v1";
  const url = new URL(base);
  url.pathname = path.replace(ANY_ROUTE, "") + version + ROUTES[protocol];
  return url;
}
