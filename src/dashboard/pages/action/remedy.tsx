import type { VNode } from "preact";
import { PackOffer } from "#dashboard/actions/pack-offer.tsx";
import { t } from "#dashboard/text/language.ts";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";

export function Remedy({ remedy }: { remedy: NonNullable<Action["remedy"]> }): VNode {
  if ("impossible" in remedy) return <Text>{t(remedy.impossible)}</Text>;
  return (
    <>
      <p>
        {t({ en: "This is the narrowest pack entry that would allow it:", zh: "能放行此调用的最小策略条目如下：" })}
      </p>
      <PackOffer pack={remedy.pack} />
    </>
  );
}
