import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Badge, type Tone } from "#dashboard/ui/badge.tsx";
import { Facts, Panel } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Ago } from "#dashboard/ui/time.tsx";
import {
  type AccessAccount,
  type AccessEntrance,
  AUDIENCE_WORDS,
  type Audience,
  entranceWords,
} from "#model/access.ts";
import { makeVisible } from "#model/language.ts";
import { DestinationSteps, Headings } from "./destination.tsx";

const TONES: Record<Audience, Tone> = {
  anyone: "ask",
  members: "ask",
  pairing: "neutral",
  listed: "neutral",
  nobody: "neutral",
};

export function AccountPanel({
  account: { channel, account, entrances, paired, pending },
}: {
  account: AccessAccount;
}): VNode {
  const shut = entrances.filter(({ audience, unseen }) => audience === "nobody" && unseen.length === 0);
  const open = entrances.filter((entrance) => !shut.includes(entrance));
  const waiting = pending.map(({ sender, requested_at }) => (
    <p key={sender}>
      <Text mono>{sender}</Text> · <Ago at={requested_at} />
    </p>
  ));
  return (
    <Panel
      flush
      title={makeVisible(`${channel} / ${account}`)}
      hint={
        shut.length > 0 && (
          <Text>
            {t({ en: "Closed: ", zh: "已关闭：" }) + shut.map((entrance) => t(entranceWords(entrance))).join(" · ")}
          </Text>
        )
      }
    >
      {open.length > 0 && <Headings />}
      <ul>
        {open.map((entrance) => (
          <Path key={`${entrance.kind} ${entrance.room} ${entrance.part}`} entrance={entrance} />
        ))}
      </ul>
      {paired.length + pending.length > 0 && (
        <div class="access-pairing padded stack tight">
          <Facts
            items={[
              [t({ en: "Paired", zh: "已配对" }), paired.length > 0 && <Text mono>{paired.join(", ")}</Text>],
              [t({ en: "Asking to pair", zh: "请求配对" }), waiting.length > 0 && waiting],
            ]}
          />
          {pending.length > 0 && (
            <p class="muted small">
              {t({
                en: "Requests are answered in OpenClaw: openclaw pairing list",
                zh: "请在 OpenClaw 中处理请求：openclaw pairing list",
              })}
            </p>
          )}
        </div>
      )}
    </Panel>
  );
}

function Path({ entrance }: { entrance: AccessEntrance }): VNode {
  const { audience, policy, people, needs_mention, unseen, routes } = entrance;
  const mention = needs_mention ? { en: "when mentioned", zh: "需提及" } : { en: "no mention needed", zh: "无需提及" };
  return (
    <li class="access-path">
      <div>
        <Text>{t(entranceWords(entrance))}</Text>
        {needs_mention !== undefined && <small class="muted">{t(mention)}</small>}
      </div>
      <div>
        <span>
          <Badge tone={TONES[audience]}>{t(AUDIENCE_WORDS[audience])}</Badge>
        </span>
        <small class="muted">
          <Text>{[policy, people.join(", ")].filter(Boolean).join(" · ")}</Text>
        </small>
        {unseen.length > 0 && (
          <small class="toned" data-tone="ask">
            {t(
              { en: "Uncertain: {names} is not set here", zh: "无法确定：此处看不到 {names}" },
              { names: unseen.join(", ") },
            )}
          </small>
        )}
      </div>
      <div class="access-routes">
        {routes.map((route) => (
          <DestinationSteps key={route.binding?.key} to={route} when={route.binding?.when} exposed={route.exposed} />
        ))}
        {routes.length === 0 && (
          <p class="muted padded">{t({ en: "No agent takes these messages.", zh: "没有智能体接收这些消息。" })}</p>
        )}
      </div>
    </li>
  );
}
