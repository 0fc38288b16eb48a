import type { JSX } from "preact";

const PATHS = {
  pass: "M3.5 8.5l3 3 6-7",
  fail: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  error: "M8 3.5v5.5M8 12.4v.1",
  pause: "M6 4v8M10 4v8",
  wait: "M4.5 8h7",
  live: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  plus: "M8 3v10M3 8h10",
  key: "M7.5 8.5L13.5 2.5M11.5 4.5l2 2M8 11a3 3 0 1 1-6 0a3 3 0 0 1 6 0",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
