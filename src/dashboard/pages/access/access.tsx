import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { useResource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { PageHeader } from "#dashboard/ui/panel.tsx";
import { Empty, Loaded, Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { AccessMap } from "#model/access.ts";
import { AccountPanel } from "./account.tsx";
import { TrySender } from "./try-sender.tsx";
import "./access.css";

export default function Access(): VNode {
  const map = useResource<AccessMap>("/api/access", { on: ["access", "scan"] });
  return (
    <>
      <PageHeader
        title={t({ en: "Access", zh: "访问" })}
        hint={t({ en: "Who can reach which agent, and what it can do", zh: "谁能接触哪个智能体，它又能做什么" })}
      />
      <Loaded from={map}>{(data) => <Mapped map={data} />}</Loaded>
    </>
  );
}

function Mapped({ map }: { map: AccessMap }): VNode {
  const { accounts, problems } = map;
  return (
    <>
      {problems.map(({ message, file, line }) => (
        <Notice key={message} tone="block">
          <Text>{file ? `${file}:${line} · ${message}` : message}</Text>
        </Notice>
      ))}
      <Exposure map={map} />
      {accounts.length > 0 ? (
        <TrySender map={map} />
      ) : (
        <Empty title={t({ en: "No chat channel is enabled", zh: "没有启用任何聊天渠道" })}>
          {t({
            en: "Channels appear here once OpenClaw's config has them.",
            zh: "在 OpenClaw 配置中添加渠道后，它们会显示在这里。",
          })}
        </Empty>
      )}
      {accounts.map((account) => (
        <AccountPanel key={`${account.channel}/${account.account}`} account={account} />
      ))}
    </>
  );
}

function Exposure({ map: { accounts, problems } }: { map: AccessMap }): VNode | null {
  const entrances = accounts.flatMap((account) => account.entrances);
  const count = entrances.flatMap(({ routes }) => routes).filter(({ exposed }) => exposed).length;
  if (count > 0) {
    return (
      <Notice tone="block">
        <strong>
          {t(
            {
              en: "Paths from strangers to a shell on the host: {count}.",
              zh: "陌生人可直达主机 shell 的路径：{count} 条。",
            },
            { count },
          )}
        </strong>{" "}
        <Link href="/baseline">{t({ en: "See what to change", zh: "查看如何修改" })}</Link>
      </Notice>
    );
  }
  const certain = problems.length === 0 && entrances.length > 0 && entrances.every(({ unseen }) => unseen.length === 0);
  if (!certain) return null;
  return (
    <Notice tone="allow">
      {t({
        en: "No chat leads a stranger to an unchecked shell on the host.",
        zh: "没有任何聊天能让陌生人不经检查地使用主机 shell。",
      })}
    </Notice>
  );
}
