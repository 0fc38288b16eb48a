import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, request } from "./api.ts";

const RETRY_MS = 1500;

interface Polled<Data> {
  route: string;
  text?: string;
  data?: Data;
  error?: ApiError;
}

/**
 * Asks for `route` every so often while the tab is in view, and at once when `version` changes. The last answer stays
 * through an error, and through a change of route if `keep` is set.
 */
export function usePolled<Data>(
  route: string,
  { everyMs, version, keep }: { everyMs?: number; version?: unknown; keep?: boolean } = {},
): Pick<Polled<Data>, "data" | "error"> {
  const [polled, setPolled] = useState<Polled<Data>>({ route });
  const newest = useRef({ route, asked: 0, answered: 0 }).current;
  newest.route = route;
  useEffect(() => {
    let isOver = false;
    let timer: number | undefined;
    const ask = async () => {
      const number = ++newest.asked;
      // A slow answer counts although `version` has moved on, or a busy run would never show one.
      const take = (update: (old: Polled<Data>) => Polled<Data>) => {
        if (newest.route !== route || number < newest.answered) return;
        newest.answered = number;
        setPolled(update);
      };
      try {
        const text = await request(route);
        const isSame = (old: Polled<Data>) => old.route === route && old.text === text && !old.error;
        take((old) => (isSame(old) ? old : { route, text, data: JSON.parse(text) as Data }));
      } catch (error) {
        take((old) => ({ ...(old.route === route && old), route, error: error as ApiError }));
        // A refusal stands. After any other fault the server may come back.
        if ((error as ApiError).status !== 400) return wait(everyMs ?? RETRY_MS);
      }
      wait(everyMs);
    };
    const wait = (ms?: number) => {
      if (ms && !isOver) timer = window.setTimeout(() => (document.hidden ? wait(ms) : ask()), ms);
    };
    void ask();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [route, everyMs, version]);
  return keep || polled.route === route ? polled : {};
}

export interface Action {
  isBusy: boolean;
  error?: string;
  /** Gives the run's id, or undefined if it was refused. */
  send(route: string, body: object): Promise<string | undefined>;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "send">>({ isBusy: false });
  const send = async (route: string, body: object) => {
    setState({ isBusy: true });
    try {
      const { runId } = JSON.parse(await request(route, body)) as { runId: string };
      setState({ isBusy: false });
      return runId;
    } catch (error) {
      setState({ isBusy: false, error: (error as ApiError).message });
      return undefined;
    }
  };
  return { ...state, send };
}

export function useNow(isTicking: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = isTicking ? window.setInterval(() => setTick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [isTicking]);
  return Date.now();
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
