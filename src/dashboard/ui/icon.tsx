import type { VNode } from "preact";

const PATHS = {
  allow: "M3 8.5l3.2 3.2L13 4.8",
  ask: "M8 1.8l6.2 6.2L8 14.2 1.8 8zM8 5.3v3M8 10.6v.1",
  block: "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM5.3 8h5.4",
  info: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5.2v.1",
  help: "M8 2a6 6 0 100 12A6 6 0 008 2zM6.3 6.5a1.7 1.7 0 112.5 1.5c-.5.3-.8.6-.8 1.1M8 11.2v.1",
  shield: "M8 1.5l5.5 2v4c0 3.3-2.3 5.8-5.5 7-3.2-1.2-5.5-3.7-5.5-7v-4z",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  download: "M8 2v8M4.8 7L8 10.2 11.2 7M2.5 13.5h11",
  close: "M4 4l8 8M12 4l-8 8",
  next: "M6 3.5L10.5 8 6 12.5",
  up: "M8 13V3M4 7l4-4 4 4",
  external: "M6.5 3.5h-4v10h10v-4M9.5 2.5h4v4M13.5 2.5L7.5 8.5",
  settings: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 2.5h3v4H9zM4 9.5h3v4H4z",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
