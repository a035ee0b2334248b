import "./rules.css";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { FIELDS } from "#dashboard/actions/words.ts";
import { ACTION_EVENTS, status } from "#dashboard/data/live.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Picker } from "#dashboard/ui/picker.tsx";
import { SearchBox } from "#dashboard/ui/search-box.tsx";
import { Empty, Loaded, Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { RuleBook } from "#model/api.ts";
import type { Suggestions } from "#model/replay.ts";
import { Definition } from "./definition.tsx";
import { type Entry, entriesOf, KINDS, type Kind, search } from "./entries.ts";
import page from "./page.ts";
import { SUGGESTIONS, SuggestionList } from "./suggestions.tsx";
import { Template } from "./template.tsx";

function Browser({ kind, entries, id }: { kind: Kind; entries: Entry[]; id?: string }): VNode {
  const chosen = entries.find((entry) => entry.id === id) ?? entries[0];
  if (!chosen) {
    return (
      <div class="panel fills">
        <Empty title={t({ en: "No such entries", zh: "没有此类条目" })}>{t(KINDS[kind].meaning)}</Empty>
      </div>
    );
  }
  return (
    <Picker
      label={t(KINDS[kind].word)}
      class="rule-browser"
      items={entries}
      chosen={chosen}
      head={[t(KINDS[kind].meaning), chosen.verdict ? t(FIELDS.verdict) : "", t({ en: "Hits", zh: "命中" })]}
      title={({ says }) => <Template phrase={says} />}
      subtitle={(entry) => entry.id}
      cells={({ verdict, hits }) => (
        <>
          <td>{verdict && <VerdictBadge verdict={verdict} />}</td>
          <td class={hits ? undefined : "muted"}>{formatCount(hits)}</td>
        </>
      )}
    >
      <Definition entry={chosen} />
    </Picker>
  );
}

function Book({ book }: { book: RuleBook }): VNode {
  const query = useQuery();
  // It replays the record, so it is asked for only once the book is shown.
  const suggestions = useResource<Suggestions>("/api/suggestions");
  const entries = useMemo(() => entriesOf(book), [book]);
  const found = search(entries, query.q ?? "");
  const byKind = Map.groupBy(found, (entry) => entry.kind);
  const kinds = Object.keys(KINDS) as Kind[];
  const named = entries.find((entry) => entry.id === query.id);
  const asked = kinds.find((kind) => kind === query.kind) ?? named?.kind ?? "rules";
  // A search that finds nothing of one kind shows the first kind that has something.
  const kind = query.q && !byKind.has(asked) ? (kinds.find((it) => byKind.has(it)) ?? asked) : asked;
  const shown = query.kind === "suggestions" ? query.kind : kind;

  const tab = (name: string, word: string, count?: number): VNode => (
    <button
      key={name}
      type="button"
      aria-pressed={name === shown}
      onClick={() => setQuery({ kind: name, id: undefined })}
    >
      {word} <span class="muted">{count}</span>
    </button>
  );
  return (
    <>
      <div class="row kinds">
        <SearchBox label={t({ en: "Search the knowledge base", zh: "搜索知识库" })} />
        {kinds.map((it) => tab(it, t(KINDS[it].word), byKind.get(it)?.length ?? 0))}
        {tab("suggestions", t(SUGGESTIONS), suggestions.data?.suggestions.length)}
      </div>
      {query.id && !named && (
        <Notice tone="neutral">
          {t({ en: "The policy in force has no entry", zh: "当前策略中没有此条目：" })} <Text mono>{query.id}</Text>
        </Notice>
      )}
      {shown === "suggestions" ? (
        <SuggestionList from={suggestions} />
      ) : (
        <Browser key={kind} kind={kind} entries={byKind.get(kind) ?? []} id={query.id} />
      )}
    </>
  );
}

export default function Rules(): VNode {
  const book = useResource<RuleBook>("/api/rules", { on: ACTION_EVENTS, everyMs: 10_000 });
  const inForce = status.value?.policy_fingerprint;
  useEffect(() => {
    if (inForce && book.data && inForce !== book.data.fingerprint) book.reload();
  }, [inForce]);
  return (
    <>
      <h1 class="unseen">{t(page.title)}</h1>
      <Loaded from={book}>{(data) => <Book book={data} />}</Loaded>
    </>
  );
}
