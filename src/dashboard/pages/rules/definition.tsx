import type { ComponentChildren, VNode } from "preact";
import { Link } from "wouter-preact";
import { ChainSteps } from "#dashboard/actions/chain-steps.tsx";
import { actionLink, actionsLink } from "#dashboard/actions/links.ts";
import { RISK_WORDS } from "#dashboard/actions/words.ts";
import { formatCount, formatDateTime } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Facts, Panel } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Entry } from "./entries.ts";
import { Template } from "./template.tsx";

/** Fields that are drawn in their own way. The rest read as they do in a pack. */
const DRAWN = new Set(
  "id title reason rationale says effect risk steps name matches spares action_id expires_at".split(" "),
);

/** Any value of a pack, with its lists and conditions laid out. */
function Value({ value }: { value: unknown }): VNode {
  const parts = [value].flat();
  if (parts.every((part) => typeof part !== "object")) return <Text mono>{parts.join(", ")}</Text>;
  return (
    <div class="alternatives">
      {parts.map((part, index) =>
        part && typeof part === "object" ? (
          <Fields key={index} of={part} />
        ) : (
          <Value key={index} value={String(part)} />
        ),
      )}
    </div>
  );
}

function Fields({ of, without }: { of: object; without?: Set<string> }): VNode {
  const fields = Object.entries(of).filter(([name]) => !without?.has(name));
  return <Facts items={fields.map(([name, value]) => [name, <Value key={name} value={value} />])} />;
}

function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Examples({ title, examples }: { title: string; examples: unknown }): VNode | null {
  if (!examples) return null;
  return (
    <Section title={title}>
      {[examples].flat().map((example, index) => (
        <div key={index} class="example">
          <Value value={example} />
        </div>
      ))}
    </Section>
  );
}

function Hits({ entry: { kind, id, hits } }: { entry: Entry }): VNode {
  if (hits === 0) return <span class="muted">{t({ en: "No actions yet", zh: "暂无命中" })}</span>;
  const word = { en: hits === 1 ? "1 action" : "{count} actions", zh: "{count} 条操作" };
  return (
    <Link href={actionsLink(kind === "operations" ? { q: id } : { rule: id })}>
      {t(word, { count: formatCount(hits) })}
    </Link>
  );
}

export function Definition({ entry }: { entry: Entry }): VNode {
  const { definition, verdict, source } = entry;
  return (
    <Panel title={entry.id} actions={<Hits entry={entry} />}>
      <div class="row">
        {verdict && <VerdictBadge verdict={verdict} />}
        {"risk" in definition && <Badge>{t(RISK_WORDS[definition.risk])}</Badge>}
        {source && (
          <span class="muted">
            <Text mono>{source}</Text>
          </span>
        )}
      </div>
      <p class="says">
        <Template phrase={entry.says} />
      </p>
      {"rationale" in definition && definition.rationale && (
        <p class="muted">
          <Text>{t(definition.rationale)}</Text>
        </p>
      )}
      {entry.kind === "chains" && (
        <ChainSteps
          effect={entry.definition.effect}
          steps={entry.definition.steps.map((step) => ({
            title: step.title ?? step.name,
            detail: <Fields of={step} without={DRAWN} />,
          }))}
        />
      )}
      {entry.kind === "grants" && (
        <p>
          <Link href={actionLink(entry.definition.action_id)}>
            {t({ en: "The approval that made it", zh: "产生此授权的审批" })}
          </Link>
          {t({ en: " · expires {time}", zh: " · {time} 到期" }, { time: formatDateTime(entry.definition.expires_at) })}
        </p>
      )}
      <Section title={t({ en: "Definition", zh: "定义" })}>
        <div class="example">
          <Fields of={definition} without={DRAWN} />
        </div>
      </Section>
      {"matches" in definition && (
        <Examples title={t({ en: "Matches", zh: "匹配示例" })} examples={definition.matches} />
      )}
      {"spares" in definition && (
        <Examples title={t({ en: "Leaves alone", zh: "不匹配示例" })} examples={definition.spares} />
      )}
    </Panel>
  );
}
