import type { Signal } from "@preact/signals";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { health, status } from "#dashboard/data/live.ts";
import { theme } from "#dashboard/data/screen.ts";
import { signOut } from "#dashboard/data/sign-in.ts";
import { notifications } from "#dashboard/shell/attention.ts";
import { guardState } from "#dashboard/shell/guard-state.ts";
import { language, t } from "#dashboard/text/language.ts";
import { PROFILE_WORDS } from "#dashboard/text/terms.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Facts, PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Empty } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { GuardStatus } from "#model/api.ts";
import type { Phrase } from "#model/language.ts";
import page from "./page.ts";

const THEMES = {
  system: { en: "As the system", zh: "跟随系统" },
  light: { en: "Light", zh: "浅色" },
  dark: { en: "Dark", zh: "深色" },
};

function mono(value: unknown): VNode {
  return <Text mono>{String(value)}</Text>;
}

function Choice<T extends string>({
  label,
  of,
  words,
}: {
  label: string;
  of: Signal<T>;
  words: Record<T, Phrase>;
}): VNode {
  return (
    <select aria-label={label} value={of.value} onChange={(event) => (of.value = event.currentTarget.value as T)}>
      {Object.entries<Phrase>(words).map(([value, word]) => (
        <option key={value} value={value}>
          {t(word)}
        </option>
      ))}
    </select>
  );
}

function Notifications(): VNode {
  const isRefused = useSignal(false);
  const choose = async (input: HTMLInputElement): Promise<void> => {
    isRefused.value = input.checked && (await globalThis.Notification?.requestPermission()) !== "granted";
    input.checked &&= !isRefused.value;
    notifications.value = input.checked ? "on" : "off";
  };
  return (
    <>
      <label class="line">
        <input
          type="checkbox"
          checked={notifications.value === "on"}
          onChange={(event) => choose(event.currentTarget)}
        />
        <span class="grow">
          {t({ en: "Notify me on the desktop when an approval waits", zh: "有待审批的调用时发送桌面通知" })}
        </span>
      </label>
      {isRefused.value && (
        <p role="alert" class="toned" data-tone="ask">
          {t({
            en: "Allow notifications for this site in the browser first.",
            zh: "请先在浏览器中允许此站点发送通知。",
          })}
        </p>
      )}
    </>
  );
}

function Browser(): VNode {
  const [languageWord, themeWord] = [t({ en: "Language", zh: "语言" }), t({ en: "Theme", zh: "主题" })];
  return (
    <Panel title={t({ en: "This browser", zh: "此浏览器" })}>
      <Facts
        items={[
          [
            languageWord,
            <Choice key="language" label={languageWord} of={language} words={{ en: "English", zh: "简体中文" }} />,
          ],
          [themeWord, <Choice key="theme" label={themeWord} of={theme} words={THEMES} />],
        ]}
      />
      <Notifications />
      {!health.value?.demo && (
        <div>
          <button type="button" onClick={signOut}>
            {t({ en: "Sign out", zh: "退出登录" })}
          </button>
        </div>
      )}
    </Panel>
  );
}

function Guard({ guards, profile, policy_fingerprint, packs, journal }: GuardStatus): VNode {
  const { tone, word } = guardState.value;
  const hosts = guards.map(({ stream, gateway, gateway_port, pid, version }) => (
    <div key={stream}>
      {t(
        gateway
          ? {
              en: "Gateway on port {port}, process {pid}, plugin {version}",
              zh: "网关端口 {port}，进程 {pid}，插件 {version}",
            }
          : { en: "Process {pid}, which is no gateway, plugin {version}", zh: "进程 {pid}（非网关），插件 {version}" },
        { port: gateway_port ?? "?", pid, version },
      )}
    </div>
  ));
  return (
    <Panel title={t({ en: "The guard", zh: "防护" })} hint={<Badge tone={tone}>{t(word)}</Badge>}>
      <Facts
        items={[
          [t({ en: "Loaded in", zh: "加载于" }), hosts.length ? hosts : t({ en: "nothing", zh: "无" })],
          [t({ en: "Profile", zh: "模式" }), t(PROFILE_WORDS[profile])],
          [t({ en: "Policy", zh: "策略" }), mono(policy_fingerprint)],
          [
            t({ en: "Your packs", zh: "你的策略包" }),
            packs.length ? mono(packs.join(", ")) : t({ en: "none", zh: "无" }),
          ],
          [t({ en: "Journal", zh: "日志" }), mono(journal)],
          [t({ en: "Server", zh: "服务器" }), health.value?.version],
        ]}
      />
    </Panel>
  );
}

function Effective({ settings: { llm, ...plain } }: GuardStatus): VNode {
  const llmValues = llm ? Object.entries(llm).map(([name, value]) => [`llm.${name}`, value]) : [["llm", "off"]];
  return (
    <Panel title={t({ en: "Effective settings", zh: "生效的设置" })}>
      <Facts items={[...Object.entries(plain), ...llmValues].map(([name, value]) => [String(name), mono(value)])} />
      <p class="muted">
        {t({
          en: "To change them, edit settings.yaml in the data folder. The dashboard only reads.",
          zh: "如需修改，请编辑数据目录中的 settings.yaml。仪表盘只读。",
        })}
      </p>
    </Panel>
  );
}

export default function Settings(): VNode {
  const current = status.value;
  return (
    <>
      <PageHeader title={t(page.title)} />
      <div class="columns">
        {current ? (
          <>
            <Guard {...current} />
            <Effective {...current} />
          </>
        ) : (
          <Empty title={t({ en: "Waiting for the server", zh: "正在等待服务器" })} />
        )}
        <Browser />
      </div>
    </>
  );
}
