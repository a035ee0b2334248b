import { effect, signal } from "@preact/signals";
import { t } from "#dashboard/text/language.ts";
import type { Phrase } from "#model/language.ts";
import { PRODUCT } from "#model/product.ts";

export const pageTitle = signal<Phrase>("");

effect(() => {
  document.title = [t(pageTitle.value), PRODUCT].filter(Boolean).join(" · ");
});
