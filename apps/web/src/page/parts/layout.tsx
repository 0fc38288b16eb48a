import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Parent {
  children?: ComponentChildren;
}

export function Card({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: Parent): JSX.Element {
  return <p class="empty">{children}</p>;
}

/** One of twokey's own sentences, in which backticks mark a command. */
export function Sentence({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

export function Alert({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="callout bad" role="alert">
      <Sentence text={text.charAt(0).toUpperCase() + text.slice(1)} />
    </p>
  );
}

/** What stands in for an answer that has not come. */
export function Pending({ error }: { error?: Error }): JSX.Element {
  return error ? <Alert text={error.message} /> : <p class="empty loading">Loading…</p>;
}

/** Its children are made, and so fetched, only while it is open. */
export function Fold(props: Parent & { summary: ComponentChildren; isOpen?: boolean }): JSX.Element {
  const [isOpen, setOpen] = useState(props.isOpen ?? false);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children}
    </details>
  );
}

/** The first `step` of a long list, and a button for more. */
export function useFirst<Item>(items: readonly Item[], step: number): [Item[], JSX.Element | false] {
  const [count, setCount] = useState(step);
  const more = items.length > count && (
    <button type="button" class="more" onClick={() => setCount(count + step)}>
      Show more ({(items.length - count).toLocaleString("en")} left)
    </button>
  );
  return [items.slice(0, count), more];
}
