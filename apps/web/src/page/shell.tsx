import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dashboard, dashboardLink } from "./dashboard/dashboard.tsx";
import { StartDialog } from "./dashboard/start-dialog.tsx";
import { Icon } from "./parts/icon.tsx";
import { Queue } from "./queue/queue.tsx";
import { queueLink, useRoute } from "./route.ts";
import { Run } from "./run/run.tsx";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export function Shell(): JSX.Element {
  const { page, runId, tab, task, query } = useRoute();
  const [isStarting, setStarting] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (isTyping || event.metaKey || event.ctrlKey || event.altKey || !["n", "/"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "n") setStarting(true);
      else document.querySelector<HTMLElement>("[type=search]")?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useEffect(() => void scrollTo(0, 0), [runId]);

  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <img src="/page.svg" alt="" width="26" height="26" />
          twokey
        </a>
        {runId && (
          <nav class="crumbs" aria-label="Breadcrumb">
            <a href={dashboardLink()}>Runs</a> / <code>{runId}</code>
          </nav>
        )}
        <button type="button" class="quiet push" aria-label="Switch between light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
        <a class="button" href={queueLink(localStorage.getItem("queue") ?? "")}>
          Queue
        </a>
        <button type="button" aria-keyshortcuts="n" onClick={() => setStarting(true)}>
          <Icon name="plus" /> New run
        </button>
      </header>
      <main>
        {runId && <Run key={runId} runId={runId} tab={tab} task={task} />}
        {page === "queue" && <Queue key={query.get("file")} file={query.get("file") ?? ""} />}
        {page === "runs" && <Dashboard onStart={() => setStarting(true)} />}
      </main>
      <StartDialog isOpen={isStarting} onClose={() => setStarting(false)} />
    </>
  );
}

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = chosen === system ? "" : chosen;
  localStorage.setItem("theme", root.dataset.theme);
}
