import type { VNode } from "preact";
import { Link, useLocation } from "wouter-preact";
import { pending } from "#dashboard/actions/follow.ts";
import { language, t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { PRODUCT } from "#model/product.ts";
import { guardState } from "./guard-state.ts";
import { NAVIGATION } from "./pages.ts";
import { SHORTCUTS_TITLE, showShortcuts } from "./shortcuts.tsx";

function Waiting(): VNode | null {
  const count = pending.value.length;
  if (count === 0) return null;
  return (
    <Link href="/">
      <VerdictBadge verdict="ask">{t({ en: "{count} waiting", zh: "{count} 项待审批" }, { count })}</VerdictBadge>
    </Link>
  );
}

function GuardBadge(): VNode {
  const { name, tone, word } = guardState.value;
  return (
    <span role="status" aria-label={t({ en: "Guard", zh: "防护状态" })} class={name === "on" ? "wide-only" : undefined}>
      <Badge tone={tone}>
        <Icon name="shield" />
        {t(word)}
      </Badge>
    </span>
  );
}

/** At phone width the navigation scrolls sideways. */
function bringIntoView(link: HTMLElement | null): void {
  link?.scrollIntoView({ inline: "center", block: "nearest" });
}

export function TopBar(): VNode {
  const [location] = useLocation();
  const section = `/${location.split("/")[1]}`;
  const other = language.value === "en" ? "zh" : "en";
  return (
    <header class="top-bar">
      <span class="brand">
        <Icon name="shield" />
        {PRODUCT}
      </span>
      <nav aria-label={t({ en: "Pages", zh: "页面" })}>
        {NAVIGATION.map((page) => (
          <Link
            key={page.path}
            href={page.path}
            aria-current={page.path === section ? "page" : undefined}
            ref={page.path === section ? bringIntoView : undefined}
            onPointerEnter={() => page.load().catch(() => {})}
          >
            {t(page.title)}
          </Link>
        ))}
      </nav>
      <div class="tools line">
        <Waiting />
        <GuardBadge />
        <button type="button" class="quiet wide-only" lang={other} onClick={() => (language.value = other)}>
          {t({ en: "中文", zh: "English" })}
        </button>
        <button type="button" class="quiet wide-only" aria-label={t(SHORTCUTS_TITLE)} onClick={showShortcuts}>
          <Icon name="help" />
        </button>
        <Link href="/settings" class="button quiet" aria-label={t({ en: "Settings", zh: "设置" })}>
          <Icon name="settings" />
        </Link>
      </div>
    </header>
  );
}
