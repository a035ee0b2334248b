import { computed } from "@preact/signals";
import { language, t } from "./language.ts";

/** Milliseconds since 1970, or ISO 8601. */
export type Instant = number | string;

const formats = computed(() => {
  const locale = language.value;
  const time = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  return {
    number: new Intl.NumberFormat(locale),
    relative: new Intl.RelativeTimeFormat(locale, { style: "short", numeric: "auto" }),
    clock: new Intl.DateTimeFormat(locale, { ...time, second: "2-digit" }),
    day: new Intl.DateTimeFormat(locale, { ...time, month: "short", day: "numeric" }),
    full: new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }),
  };
});

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function formatCount(count: number): string {
  return formats.value.number.format(count);
}

export function isToday(at: Instant): boolean {
  return new Date(at).toDateString() === new Date().toDateString();
}

/** The time of day, with the date unless it is today. */
export function formatTime(at: Instant): string {
  return formats.value[isToday(at) ? "clock" : "day"].format(new Date(at));
}

export function formatDateTime(at: Instant): string {
  return formats.value.full.format(new Date(at));
}

/** "3 min. ago", to the minute. */
export function formatAgo(at: Instant, now: number): string {
  const distance = new Date(at).getTime() - now;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(distance) >= size) ?? [];
  if (!unit) return t({ en: "under a minute ago", zh: "不到 1 分钟前" });
  return formats.value.relative.format(Math.trunc(distance / size), unit);
}

const DURATIONS = [
  ["d", 86_400_000, 2],
  ["h", 3_600_000, 2],
  ["min", 60_000, 2],
  ["s", 1000, 1],
  ["ms", 1, 1],
] as const;

/** In the largest unit of which there are enough. */
export function formatDuration(ms: number): string {
  const [unit, size] = DURATIONS.find(([, size, least]) => ms >= size * least) ?? ["µs", 0.001];
  const amount = ms / size;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}
