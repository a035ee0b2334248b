import type { ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Boundary, Failure, Loading } from "#dashboard/ui/states.tsx";
import { pageTitle } from "./attention.ts";
import type { PageDescriptor } from "./pages.ts";

const views = new Map<PageDescriptor, ComponentType>();

async function loadView(page: PageDescriptor): Promise<void> {
  views.set(page, (await page.load()).default);
}

/** A page, once its code has arrived. */
export function PageView({ page }: { page: PageDescriptor }): VNode {
  const [settled, settle] = useState<{ error?: Error }>({});
  useEffect(() => {
    pageTitle.value = page.title;
    if (!views.has(page))
      loadView(page).then(
        () => settle({}),
        (error) => settle({ error }),
      );
  }, [page]);

  const View = views.get(page);
  // Only a reload helps: a browser remembers a module that failed, and an upgrade renames them all.
  if (!View) return settled.error ? <Failure error={settled.error} retry={() => location.reload()} /> : <Loading />;
  return (
    <Boundary>
      <View />
    </Boundary>
  );
}
