import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { DATA_WORDS } from "#dashboard/text/terms.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";
import type { Phrase } from "#model/language.ts";
import type { Effect, Origin } from "#model/trace.ts";

const MOST_SHOWN = 8;

const ORIGIN_WORDS: Record<Origin["source"], Phrase> = {
  user: { en: "named by the user", zh: "由用户指定" },
  record: { en: "from a trusted record", zh: "来自可信记录" },
  untrusted: { en: "from untrusted text", zh: "来自不可信文本" },
  local: { en: "a local file or output", zh: "本机文件或输出" },
  none: { en: "not seen before", zh: "此前未出现" },
};

function Features({ effect }: { effect: Effect }): VNode {
  const { op, where, tags = [], origin, data, from = [], carries = [] } = effect;
  const sources = [
    ...new Set([...from, ...carries.flatMap(({ resource, root }) => [resource, root ?? resource])]),
  ].filter((source) => source !== effect.target);
  return (
    <div class="row small">
      <span class="muted">
        <Text mono>{[op, effect.class, where, ...tags].filter(Boolean).join(" · ")}</Text>
      </span>
      {origin && (
        <Badge tone={origin.source === "untrusted" ? "ask" : "neutral"}>{t(ORIGIN_WORDS[origin.source])}</Badge>
      )}
      {data && <Badge>{t({ en: "{data} data", zh: "{data}数据" }, { data: t(DATA_WORDS[data]) })}</Badge>}
      {sources.length > 0 && (
        <span class="muted">
          {t({ en: "fed by", zh: "数据来自" })} <Text mono>{sources.join(", ")}</Text>
        </span>
      )}
    </div>
  );
}

export function Effects({ action: { record, effect_sentences } }: { action: Action }): VNode {
  const showsAll = useSignal(false);
  const { trace, findings } = record.decision;
  const deciding = new Map(
    findings.filter(({ standing }) => standing === "decided").map((it) => [it.effect, it.verdict]),
  );
  const shown = [...trace.effects.entries()].filter(
    ([index]) => showsAll.value || index < MOST_SHOWN || deciding.has(index),
  );
  const hidden = trace.effects.length - shown.length;
  return (
    <ol class="list effects">
      {shown.map(([index, effect]) => (
        <li key={index} data-tone={deciding.get(index)}>
          <Text>{t(effect_sentences[index] ?? effect.target)}</Text>
          <Features effect={effect} />
        </li>
      ))}
      {shown.length === 0 && (
        <li class="muted">{t({ en: "None that the guard could find.", zh: "未发现任何效果。" })}</li>
      )}
      {hidden > 0 && (
        <li>
          <button type="button" class="quiet" onClick={() => (showsAll.value = true)}>
            {t({ en: "Show {hidden} more effects", zh: "显示其余 {hidden} 个效果" }, { hidden })}
          </button>
        </li>
      )}
    </ol>
  );
}
