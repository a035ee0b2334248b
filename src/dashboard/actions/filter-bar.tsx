import "./filter-bar.css";
import type { VNode } from "preact";
import { serverTime } from "#dashboard/data/clock.ts";
import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { VERDICT_WORDS } from "#dashboard/ui/badge.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { SearchBox } from "#dashboard/ui/search-box.tsx";
import type { ActionFilter, Summary } from "#model/api.ts";
import { makeVisible, type Phrase } from "#model/language.ts";
import { ENDING_WORDS, FIELDS, STATUS_WORDS } from "./words.ts";

const CHOICES = ["verdict", "status", "resolution", "tool", "agent", "principal", "rule", "session"] as const;
const KEYS = ["q", ...CHOICES, "from", "to"] as const;
export type Choice = (typeof CHOICES)[number];

const WORDS: Partial<Record<Choice, Record<string, Phrase>>> = {
  verdict: VERDICT_WORDS,
  status: STATUS_WORDS,
  resolution: ENDING_WORDS,
};

const PERIODS: [minutes: number, Phrase][] = [
  [15, { en: "Last 15 minutes", zh: "最近 15 分钟" }],
  [60, { en: "Last hour", zh: "最近 1 小时" }],
  [24 * 60, { en: "Last day", zh: "最近 1 天" }],
  [7 * 24 * 60, { en: "Last week", zh: "最近 1 周" }],
];

/** The filter in the address. */
export function useActionFilter(): ActionFilter {
  const query = useQuery();
  const given = KEYS.filter((key) => query[key]);
  return Object.fromEntries(
    given.map((key) => [key, key === "from" || key === "to" ? Number(query[key]) : query[key]]),
  );
}

export function clearFilter(): void {
  setQuery(Object.fromEntries(KEYS.map((key) => [key, undefined])));
}

function ChoiceFilter({ name, value, known }: { name: Choice; value?: string; known: string[] }): VNode | null {
  const words = WORDS[name];
  const options = new Set([...(words ? Object.keys(words) : known), ...(value ? [value] : [])]);
  if (options.size === 0) return null;
  return (
    <select
      aria-label={t(FIELDS[name])}
      class={value ? "set" : undefined}
      value={value ?? ""}
      onChange={(event) => setQuery({ [name]: event.currentTarget.value })}
    >
      <option value="">{value ? t({ en: "Any", zh: "不限" }) : t(FIELDS[name])}</option>
      {[...options].map((option) => (
        <option key={option} value={option}>
          {makeVisible(words && Object.hasOwn(words, option) ? t(words[option] ?? option) : option)}
        </option>
      ))}
    </select>
  );
}

function TimeInput({ name, label, at }: { name: "from" | "to"; label: Phrase; at?: number }): VNode {
  // The input speaks local time, and `toJSON` UTC.
  const local = at ? new Date(at - new Date(at).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19) : "";
  return (
    <input
      type="datetime-local"
      step={1}
      class={at ? "set" : undefined}
      aria-label={t(label)}
      value={local}
      onChange={(event) => setQuery({ [name]: Date.parse(event.currentTarget.value) || undefined }, { replace: true })}
    />
  );
}

function TimeFilter({ from, to }: ActionFilter): VNode {
  if (from || to) {
    return (
      <span class="row">
        <TimeInput name="from" label={{ en: "From", zh: "开始时间" }} at={from} />–
        <TimeInput name="to" label={{ en: "To", zh: "结束时间" }} at={to} />
      </span>
    );
  }
  return (
    <select
      aria-label={t(FIELDS.time)}
      value=""
      onChange={(event) => setQuery({ from: serverTime() - Number(event.currentTarget.value) * 60_000 })}
    >
      <option value="">{t(FIELDS.time)}</option>
      {PERIODS.map(([minutes, word]) => (
        <option key={minutes} value={minutes}>
          {t(word)}
        </option>
      ))}
    </select>
  );
}

/** The search and filters of a list of actions. They live in the address. */
export function FilterBar(): VNode {
  const filter = useActionFilter();
  const summary = useResource<Summary>("/api/summary", { on: ACTION_EVENTS, everyMs: 5000 }).data;
  const known: Partial<Record<Choice, string[]>> = { rule: summary?.top_rules.map(({ id }) => id), ...summary?.facets };
  return (
    <search class="filter-bar row">
      <SearchBox label={t({ en: "Search commands, paths and rules", zh: "搜索命令、路径和规则" })} />
      {CHOICES.map((name) => (
        <ChoiceFilter key={name} name={name} value={filter[name]} known={known[name] ?? []} />
      ))}
      <TimeFilter {...filter} />
      {Object.keys(filter).length > 0 && (
        <button type="button" class="quiet" onClick={clearFilter}>
          <Icon name="close" />
          {t({ en: "Clear filters", zh: "清除筛选" })}
        </button>
      )}
    </search>
  );
}
