import type { VNode } from "preact";
import { navigate } from "wouter-preact/use-browser-location";
import { t } from "#dashboard/text/language.ts";
import { Icon } from "#dashboard/ui/icon.tsx";
import { useKeys } from "#dashboard/ui/keys.ts";
import { Facts } from "#dashboard/ui/panel.tsx";
import type { Phrase } from "#model/language.ts";
import { NAVIGATION } from "./pages.ts";

export const SHORTCUTS_TITLE = { en: "Keyboard shortcuts", zh: "键盘快捷键" };

const KEYS: [string, Phrase][] = [
  ["/", { en: "Search", zh: "搜索" }],
  [`1 – ${NAVIGATION.length}`, { en: "Go to a page", zh: "切换页面" }],
  ["↓ ↑  j k", { en: "Move through a list or a timeline", zh: "在列表或时间线中移动" }],
  ["← →", { en: "Follow a timeline's causal steps", zh: "沿时间线的因果步骤移动" }],
  ["Enter", { en: "Open the action", zh: "打开操作" }],
  ["Home", { en: "Show the newest actions", zh: "显示最新操作" }],
  ["?", { en: "Show these keys", zh: "显示快捷键" }],
];

function dialog(): HTMLDialogElement | null {
  return document.querySelector(".shortcuts");
}

export function showShortcuts(): void {
  dialog()?.showModal();
}

/** Focuses the page's search or, where it has none, that of the actions. */
function search(): void {
  const focusBox = (): boolean => {
    const box = document.querySelector<HTMLInputElement>("input[type=search]");
    box?.focus();
    box?.select();
    return box !== null;
  };
  if (focusBox()) return;
  const arrival = new MutationObserver(() => focusBox() && arrival.disconnect());
  arrival.observe(document.body, { childList: true, subtree: true });
  navigate("/actions");
}

export function Shortcuts(): VNode {
  const pageKeys = NAVIGATION.map(({ path }, index) => [index + 1, () => navigate(path)]);
  useKeys({ "/": search, "?": showShortcuts, ...Object.fromEntries(pageKeys) });
  return (
    <dialog class="shortcuts" closedby="any" aria-label={t(SHORTCUTS_TITLE)}>
      <div class="stack">
        <div class="row">
          <h2>{t(SHORTCUTS_TITLE)}</h2>
          <button
            type="button"
            class="quiet push"
            aria-label={t({ en: "Close", zh: "关闭" })}
            onClick={() => dialog()?.close()}
          >
            <Icon name="close" />
          </button>
        </div>
        <Facts items={KEYS.map(([keys, does]) => [keys, t(does)])} />
      </div>
    </dialog>
  );
}
