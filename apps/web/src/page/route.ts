import { useEffect, useState } from "preact/hooks";

export interface Route {
  runId?: string;
  tab: string;
  task: string;
}

export function runLink(runId: string, tab = "overview", task = "main"): string {
  return `#/runs/${runId}/${tab}${task === "main" ? "" : `?${new URLSearchParams({ task })}`}`;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const onChange = () => setHash(location.hash);
    onChange();
    addEventListener("hashchange", onChange);
    return () => removeEventListener("hashchange", onChange);
  }, []);
  const [, runId, tab = "overview", query] = /^#\/runs\/(\w+)(?:\/(\w+))?(?:\?(.*))?/.exec(hash) ?? [];
  return { runId, tab, task: new URLSearchParams(query).get("task") ?? "main" };
}
