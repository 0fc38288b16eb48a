const given = new URLSearchParams(location.search).get("token");
if (given) {
  // Storage is for this port alone. From there a reload or a new tab gets it, and it stays out of the address bar.
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}

/** `status` is 0 if the server did not answer. */
export class ApiError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export function withQuery(route: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `${route}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** The answer's JSON, unparsed. With a body, it is a POST. */
export async function request(route: string, body?: object): Promise<string> {
  const response = await fetch(`/api${route}`, {
    headers: { authorization: `Bearer ${encodeURIComponent(localStorage.getItem("token") ?? "")}` },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  }).catch(() => {
    throw new ApiError("The server does not answer. Runs go on without it; start `twokey ui` again to see them.", 0);
  });
  if (response.ok) return response.text();
  const { error } = (await response.json()) as { error: string };
  throw new ApiError(error, response.status);
}
