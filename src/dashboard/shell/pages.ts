import type { ComponentType } from "preact";
import type { Phrase } from "#model/language.ts";

/** The default export of each `pages/NAME/page.ts`. It is part of the entry bundle, so keep it tiny. */
export interface PageDescriptor {
  /** A wouter pattern. The view reads its parameters with `useParams`. */
  path: string;
  title: Phrase;
  /** Its place in the navigation; a page without one is reached only by links. */
  order?: number;
  load(): Promise<{ default: ComponentType }>;
}

export const PAGES = Object.values(
  import.meta.glob<PageDescriptor>("../pages/*/page.ts", { eager: true, import: "default" }),
).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));

export const NAVIGATION = PAGES.filter((page) => page.order !== undefined);
