import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { actionLink } from "#dashboard/actions/links.ts";
import { PackOffer } from "#dashboard/actions/pack-offer.tsx";
import type { Resource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Empty, Loaded } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Suggestions } from "#model/replay.ts";

export const SUGGESTIONS = { en: "Suggestions", zh: "建议" };

export function SuggestionList({ from }: { from: Resource<Suggestions> }): VNode {
  return (
    <Panel
      title={t(SUGGESTIONS)}
      hint={t({ en: "exceptions that would spare you prompts", zh: "可减少询问的例外" })}
      flush
    >
      <Loaded from={from}>
        {({ suggestions }) =>
          suggestions.length === 0 ? (
            <Empty title={t({ en: "Nothing to suggest", zh: "暂无建议" })}>
              {t({
                en: "An ask that you keep approving, or that nobody could answer, will show here.",
                zh: "你反复批准的询问，或无人可答的询问，会显示在这里。",
              })}
            </Empty>
          ) : (
            <ul class="list">
              {suggestions.map(({ id, sentence, approved, no_approver, allows, action_id, pack }) => (
                <li key={id} class="suggestion stack">
                  <div class="row">
                    <h3>
                      <Link href={actionLink(action_id)} class="plain">
                        <Text>{t(sentence)}</Text>
                      </Link>
                    </h3>
                    <span class="muted">
                      {t(
                        {
                          en: "approved: {approved} · nobody could be asked: {no_approver} · would have allowed: {allows}",
                          zh: "已批准 {approved} 次 · 无人可问 {no_approver} 次 · 可放行 {allows} 次",
                        },
                        { approved, no_approver, allows },
                      )}
                    </span>
                  </div>
                  <PackOffer pack={pack} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
