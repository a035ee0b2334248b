import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { postJson } from "#dashboard/data/http.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { explain, Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { AccessMap, Sender, Trial } from "#model/access.ts";
import { DestinationSteps, Headings } from "./destination.tsx";

const FIELDS = {
  sender: { en: "Sender id", zh: "发送者 ID" },
  group: { en: "Group id, if any", zh: "群组 ID（可选）" },
  thread: { en: "Topic or thread", zh: "话题或子区" },
  guild: { en: "Server id", zh: "服务器 ID" },
  roles: { en: "Role ids", zh: "身份组 ID" },
  team: { en: "Team id", zh: "团队 ID" },
};
const MORE_FIELDS: Record<string, (keyof typeof FIELDS)[]> = {
  discord: ["guild", "roles"],
  slack: ["team"],
  msteams: ["team"],
};
const MENTIONED = { en: "Mentions the agent", zh: "提及了智能体" };

const OUTCOMES = {
  dispatch: ["allow", { en: "Let in", zh: "放行" }],
  skip: ["ask", { en: "Ignored without a mention", zh: "未提及，不响应" }],
  "pairing-required": ["ask", { en: "Must pair first", zh: "需先配对" }],
  drop: ["block", { en: "Dropped", zh: "丢弃" }],
} as const;

export function TrySender({ map }: { map: AccessMap }): VNode {
  const { openclaw = "", recorded } = map;
  const source = recorded
    ? { en: "Recorded from OpenClaw {openclaw}", zh: "录制自 OpenClaw {openclaw}" }
    : {
        en: "Answered by OpenClaw {openclaw}. Nothing is sent.",
        zh: "由 OpenClaw {openclaw} 判定，不会发送任何消息。",
      };
  const missing = {
    en: "No OpenClaw was found. Its resolver gives tiers and session keys, and tries senders: put it on the PATH, or set OPENCLAW_PACKAGE.",
    zh: "未找到 OpenClaw。匹配层级、会话键和发送者试算都要用它的解析器：请把它加入 PATH，或设置 OPENCLAW_PACKAGE。",
  };
  return (
    <Panel title={t({ en: "Try a sender", zh: "试算发送者" })} hint={openclaw && t(source, { openclaw })}>
      {recorded ? (
        <Examples recorded={recorded} />
      ) : openclaw ? (
        <Form map={map} />
      ) : (
        <Notice tone="neutral">{t(missing)}</Notice>
      )}
    </Panel>
  );
}

function Examples({ recorded }: Required<Pick<AccessMap, "recorded">>): VNode {
  const chosen = useSignal(0);
  const describe = ({ channel, account, sender, group, mentioned }: Sender): string =>
    [account ? `${channel} / ${account}` : channel, sender, group, mentioned && t(MENTIONED)]
      .filter(Boolean)
      .join(" · ");
  const trial = recorded[chosen.value]?.trial;
  return (
    <>
      <select aria-label={t(FIELDS.sender)} onChange={(event) => (chosen.value = event.currentTarget.selectedIndex)}>
        {recorded.map(({ sender }) => (
          <option key={describe(sender)}>{describe(sender)}</option>
        ))}
      </select>
      <div role="status">{trial && <Answer trial={trial} />}</div>
    </>
  );
}

function Form({ map: { accounts } }: { map: AccessMap }): VNode {
  const chosen = useSignal(0);
  const busy = useSignal(false);
  const answer = useSignal<Trial | Error | undefined>(undefined);
  const { channel = "", account } = accounts[chosen.value] ?? {};
  const fields: (keyof typeof FIELDS)[] = ["sender", "group", "thread", ...(MORE_FIELDS[channel] ?? [])];

  const submit = async (form: HTMLFormElement): Promise<void> => {
    const { roles, mentioned, ...ids } = Object.fromEntries(
      new FormData(form).entries().filter(([, value]) => `${value}`.trim()),
    );
    const message = {
      ...ids,
      channel,
      account,
      roles: roles?.toString().match(/[^\s,]+/g) ?? [],
      mentioned: !!mentioned,
    };
    busy.value = true;
    answer.value = await postJson<Trial>("/api/access/try", message).catch((error: Error) => error);
    busy.value = false;
  };
  return (
    <>
      <form
        class="access-form row"
        onInput={() => (answer.value = undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <label>
          {t({ en: "Account", zh: "账号" })}
          <select onChange={(event) => (chosen.value = event.currentTarget.selectedIndex)}>
            {accounts.map((each) => (
              <option key={`${each.channel}/${each.account}`}>{`${each.channel} / ${each.account}`}</option>
            ))}
          </select>
        </label>
        {fields.map((name) => (
          <label key={name}>
            {t(FIELDS[name])}
            <input name={name} required={name === "sender"} maxLength={200} size={14} autocomplete="off" />
          </label>
        ))}
        <label class="row">
          <input type="checkbox" name="mentioned" />
          {t(MENTIONED)}
        </label>
        <button type="submit" class="primary" disabled={busy.value}>
          {t({ en: "Try", zh: "试算" })}
        </button>
      </form>
      <div role="status">
        {answer.value instanceof Error ? (
          <Notice tone="block">
            <Text>{explain(answer.value)}</Text>
          </Notice>
        ) : (
          answer.value && <Answer trial={answer.value} />
        )}
      </div>
    </>
  );
}

function Answer({ trial: { admission, reason_code, destination, exposed, route_error } }: { trial: Trial }): VNode {
  const [verdict, words] = OUTCOMES[admission];
  return (
    <div class="stack tight">
      <p class="row">
        <VerdictBadge verdict={exposed ? "ask" : verdict}>{t(words)}</VerdictBadge>
        <code>{reason_code}</code>
        {destination && admission !== "dispatch" && (
          <span class="muted">{t({ en: "If it were let in:", zh: "若被放行：" })}</span>
        )}
      </p>
      {destination ? (
        <div>
          <Headings from={2} />
          <DestinationSteps to={destination} exposed={exposed} />
        </div>
      ) : (
        <p>
          {t({ en: "No agent takes this message.", zh: "没有智能体接收这条消息。" })} <code>{route_error}</code>
        </p>
      )}
    </div>
  );
}
