import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Link, Route, Switch, useLocation } from "wouter-preact";
import { follow, pendingFeed } from "#dashboard/actions/follow.ts";
import { refused } from "#dashboard/data/session.ts";
import { t } from "#dashboard/text/language.ts";
import { Empty } from "#dashboard/ui/states.tsx";
import { Banners } from "./banners.tsx";
import { PageView } from "./page-view.tsx";
import { PAGES } from "./pages.ts";
import { Shortcuts } from "./shortcuts.tsx";
import { SignIn } from "./sign-in.tsx";
import { TopBar } from "./top-bar.tsx";

export function App(): VNode {
  return refused.value ? <SignIn /> : <Frame />;
}

/** So that the keyboard scrolls a new page, and Tab starts there. */
function takeFocus(page: HTMLElement | null): void {
  page?.focus();
}

function Frame(): VNode {
  // Each address gets a fresh page, scrolled to its top.
  const [path] = useLocation();
  useEffect(() => follow(pendingFeed), []);
  return (
    <>
      <TopBar />
      <Banners />
      <main key={path} ref={takeFocus} id="page" class="stack" tabIndex={-1}>
        <Switch>
          {PAGES.map((page) => (
            <Route key={page.path} path={page.path}>
              <PageView page={page} />
            </Route>
          ))}
          <Route>
            <Empty title={t({ en: "There is no such page", zh: "没有这个页面" })}>
              <Link href="/">{t({ en: "Go to the overview", zh: "返回概览" })}</Link>
            </Empty>
          </Route>
        </Switch>
      </main>
      <Shortcuts />
    </>
  );
}
