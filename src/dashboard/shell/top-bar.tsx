import type { VNode } from "preact";
import { Link, useLocation } from "wouter-preact";
import { t } from "#dashboard/text/language.ts";
import { Icon } from "#dashboard/ui/icon.tsx";
import { PRODUCT } from "#model/product.ts";
import { NAVIGATION } from "./pages.ts";

export function TopBar(): VNode {
  const [location] = useLocation();
  const section = `/${location.split("/")[1]}`;
  return (
    <header class="top-bar">
      <span class="brand">
        <Icon name="shield" />
        {PRODUCT}
      </span>
      <nav aria-label={t({ en: "Pages", zh: "页面" })}>
        {NAVIGATION.map((page) => (
          <Link key={page.path} href={page.path} aria-current={page.path === section ? "page" : undefined}>
            {t(page.title)}
          </Link>
        ))}
      </nav>
    </header>
  );
}
