import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { withQuery } from "#dashboard/data/http.ts";
import { t } from "#dashboard/text/language.ts";
import { CodeBlock } from "#dashboard/ui/copy.tsx";

/** A pack to copy. The dashboard cannot save it: changing the policy takes access to the data folder. */
export function PackOffer({ pack }: { pack: string }): VNode {
  return (
    <>
      <CodeBlock text={pack} />
      <div class="row">
        <Link class="button" href={withQuery("/replay", { pack })}>
          {t({ en: "Try it on the record", zh: "在历史记录上试运行" })}
        </Link>
        <span class="muted">
          {t({
            en: "To use it, save it as a .yaml file in the data folder's packs/.",
            zh: "如需启用，请将其保存为数据目录 packs/ 下的 .yaml 文件。",
          })}
        </span>
      </div>
    </>
  );
}
