import type { VNode } from "preact";
import { health, status } from "#dashboard/data/live.ts";
import { t } from "#dashboard/text/language.ts";
import { OwnCommand } from "#dashboard/ui/copy.tsx";
import { Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Ago } from "#dashboard/ui/time.tsx";
import type { GuardStatus, Problem } from "#model/api.ts";
import { guardState } from "./guard-state.ts";

function Demo(): VNode {
  return (
    <Notice tone="accent">
      <strong>{t({ en: "Demo.", zh: "演示。" })}</strong>{" "}
      {t({
        en: "The calls are scripted and nothing is executed. To guard your own OpenClaw, run",
        zh: "这些调用来自脚本，不会真正执行。要防护你自己的 OpenClaw，请运行",
      })}{" "}
      <OwnCommand name="run" />
    </Notice>
  );
}

function Lost(): VNode {
  return (
    <Notice tone="ask">
      <strong>{t({ en: "The server does not answer.", zh: "服务器无响应。" })}</strong>{" "}
      {t({
        en: "What you see may be out of date. A loaded guard goes on judging without it. Reconnecting; to start it, run",
        zh: "当前内容可能已过时。已加载的防护不依赖服务器，仍在判定。正在重连；如需启动服务器，请运行",
      })}{" "}
      <OwnCommand name="open" />
    </Notice>
  );
}

function Unguarded({ lastHeard }: { lastHeard?: number }): VNode {
  return (
    <Notice tone="block">
      <strong>
        {t({ en: "The guard is not loaded in a running gateway.", zh: "防护未加载到任何运行中的网关。" })}
      </strong>{" "}
      {lastHeard && (
        <>
          {t({ en: "Last heard:", zh: "最后一次心跳：" })} <Ago at={lastHeard} />
          {" · "}
        </>
      )}
      {t({ en: "To find the cause, run", zh: "要查找原因，请运行" })} <OwnCommand name="doctor" />
    </Notice>
  );
}

function Fault({ message, zh, file, line }: Problem): VNode {
  // What is wrong inside a pack or the settings is told in English only.
  const inChinese = zh ?? (file ? `此文件未能加载。${message}` : message);
  return (
    <Notice tone="block">
      {file && !message.includes(file) && <Text mono>{`${file}${line ? `:${line}` : ""} `}</Text>}
      <Text>{t({ en: message, zh: inChinese })}</Text>
    </Notice>
  );
}

function Conditions({ guards, profile, problems, indexing, last_heard }: GuardStatus): VNode {
  return (
    <>
      {!guards.some((guard) => guard.gateway) && <Unguarded lastHeard={last_heard} />}
      {[profile, ...guards.map((guard) => guard.profile)].includes("observe") && (
        <Notice tone="ask">
          <strong>{t({ en: "Observe profile.", zh: "观察模式。" })}</strong>{" "}
          {t({
            en: "Calls are judged and recorded, but nothing is asked or blocked.",
            zh: "调用会被判定和记录，但不会询问或拦截。",
          })}
        </Notice>
      )}
      {problems.map((problem) => (
        <Fault key={JSON.stringify(problem)} {...problem} />
      ))}
      {indexing !== undefined && (
        <Notice tone="neutral">
          {t(
            {
              en: "Reading the record: {percent}%. Lists are not complete yet.",
              zh: "正在读取记录：{percent}%。列表尚不完整。",
            },
            { percent: Math.floor(indexing * 100) },
          )}
        </Notice>
      )}
    </>
  );
}

/** What the reader must know on every page. */
export function Banners(): VNode {
  return (
    <aside class="banners" aria-live="polite" aria-label={t({ en: "Notices", zh: "提示" })}>
      {health.value?.demo && <Demo />}
      {guardState.value.name === "lost" ? <Lost /> : status.value && <Conditions {...status.value} />}
    </aside>
  );
}
