import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { type Destination, SHELL_WORDS } from "#model/access.ts";

const HEADINGS = [
  { en: "Chat", zh: "聊天" },
  { en: "Who gets in", zh: "谁能进入" },
  { en: "Binding", zh: "绑定" },
  { en: "Agent and session", zh: "智能体与会话" },
  { en: "What it can do", zh: "它能做什么" },
];

/** The names of a path's steps, leaving out the first `from`. */
export function Headings({ from = 0 }: { from?: number }): VNode {
  return (
    <div class="access-headings small muted wide-only" aria-hidden="true">
      {HEADINGS.slice(from).map((heading) => (
        <span key={heading.en}>{t(heading)}</span>
      ))}
    </div>
  );
}

interface DestinationProps {
  to: Destination;
  /** The conditions of the binding. */
  when?: string;
  exposed?: boolean;
}

/** The last three steps of a path: the binding, the agent with its session, and what it can do. */
export function DestinationSteps({ to, when, exposed }: DestinationProps): VNode {
  const shell = t(SHELL_WORDS[to.shell]);
  return (
    <div class="access-steps" data-tone={exposed ? "block" : undefined}>
      <div>
        <Text mono>{to.tier ?? "—"}</Text>
        {when && (
          <small class="muted">
            <Text>{when}</Text>
          </small>
        )}
      </div>
      <div>
        <strong>
          <Text>{to.agent}</Text>
        </strong>
        {to.session_key && (
          <small class="muted">
            <Text mono cut>
              {to.session_key}
            </Text>
          </small>
        )}
      </div>
      <div>
        <span class="row">
          {exposed ? (
            <VerdictBadge verdict="block">{shell}</VerdictBadge>
          ) : (
            <Badge tone={to.shell === "host" ? "ask" : "neutral"}>{shell}</Badge>
          )}
          <Badge tone={to.sandboxed ? "allow" : "neutral"}>
            {t(to.sandboxed ? { en: "Sandboxed", zh: "在沙箱中" } : { en: "No sandbox", zh: "无沙箱" })}
          </Badge>
        </span>
        <small class="muted">{to.tools.join(" · ")}</small>
      </div>
    </div>
  );
}
