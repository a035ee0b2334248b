import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { actionsLink, sessionLink } from "#dashboard/actions/links.ts";
import { FIELDS } from "#dashboard/actions/words.ts";
import { formatDateTime } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Snippet } from "#dashboard/ui/copy.tsx";
import { Facts } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";

function link(href: string, text: string): VNode {
  return (
    <Link href={href}>
      <Text cut>{text}</Text>
    </Link>
  );
}

function mono(text: string): VNode {
  return <Text mono>{text}</Text>;
}

export function Context({ action }: { action: Action }): VNode {
  const { action_id, tool, agent, principal, session } = action;
  return (
    <Facts
      items={[
        [t(FIELDS.time), formatDateTime(action.created_at)],
        [t(FIELDS.tool), link(actionsLink({ tool }), tool)],
        [t(FIELDS.agent), link(actionsLink({ agent }), agent)],
        [t(FIELDS.principal), link(actionsLink({ principal: principal.id }), principal.id)],
        [t(FIELDS.session), link(sessionLink(session, action_id), session)],
        [t({ en: "Workspace", zh: "工作区" }), mono(action.record.call.place.workspace)],
        [t({ en: "Policy", zh: "策略" }), mono(action.decision.policy_decision.policy_version)],
        ["ID", <Snippet key="id" text={action_id} />],
      ]}
    />
  );
}
