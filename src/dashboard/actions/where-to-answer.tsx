import type { VNode } from "preact";
import { health, status } from "#dashboard/data/live.ts";
import { t } from "#dashboard/text/language.ts";
import { Snippet } from "#dashboard/ui/copy.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { ActionSummary } from "#model/action.ts";

/** The plugin is never told an approval's id, so this names the places where its card can be found. */
export function WhereToAnswer({ action: { principal, session } }: { action: ActionSummary }): VNode {
  // The demo has no gateway, and the link would lead to the visitor's real one.
  const controlUi = health.value?.demo ? undefined : status.value?.control_ui;
  return (
    <p class="row">
      <span>
        {t({ en: "Answer OpenClaw's card in the chat", zh: "请在此聊天中回复 OpenClaw 的审批卡片：" })}{" "}
        <strong>
          <Text>{[principal.channel, principal.chat ?? session].filter(Boolean).join(" · ")}</Text>
        </strong>
      </span>
      {controlUi && (
        <a href={controlUi} target="_blank" rel="noreferrer">
          {t({ en: "or in the Control UI", zh: "或打开 Control UI" })} <Icon name="external" />
        </a>
      )}
      <span>
        {t({ en: "or find it with", zh: "或用命令查找：" })} <Snippet text="openclaw approvals pending" />
      </span>
    </p>
  );
}
