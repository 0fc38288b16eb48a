import { useEffect, useRef, useState } from "preact/hooks";

export interface Route {
  page: "runs" | "run" | "queue";
  runId?: string;
  /** Each is absent until the reader has chosen one. */
  tab?: string;
  task?: string;
  query: URLSearchParams;
}

const UNSAVED = "main form[data-edited], dialog[open] form[data-edited]";

export function runLink(runId: string, tab?: string, task?: string): string {
  return `#/runs/${runId}${tab ? `/${tab}` : ""}${task ? `?${new URLSearchParams({ task })}` : ""}`;
}

export function queueLink(file: string): string {
  return `#/queue?${new URLSearchParams({ file })}`;
}

/** It asks before a move that would lose what has been typed into a form. */
export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  const shown = useRef(hash);
  useEffect(() => {
    const onChange = () => {
      const isLeaving = routeOf(location.hash).runId !== routeOf(shown.current).runId;
      if (isLeaving && document.querySelector(UNSAVED) && !confirm("Leave, and lose what you have typed?"))
        return history.pushState(null, "", shown.current);
      shown.current = location.hash;
      setHash(location.hash);
    };
    const onUnload = (event: Event) => document.querySelector(UNSAVED) && event.preventDefault();
    onChange();
    addEventListener("hashchange", onChange);
    addEventListener("beforeunload", onUnload);
    return () => {
      removeEventListener("hashchange", onChange);
      removeEventListener("beforeunload", onUnload);
    };
  }, []);
  return routeOf(hash);
}

function routeOf(hash: string): Route {
  const [place = "", search] = hash.split("?");
  const [, runId, tab] = /^#\/runs\/(\w+)(?:\/(\w+))?/.exec(place) ?? [];
  const query = new URLSearchParams(search);
  return {
    page: runId ? "run" : place === "#/queue" ? "queue" : "runs",
    runId,
    tab,
    task: query.get("task") ?? undefined,
    query,
  };
}
