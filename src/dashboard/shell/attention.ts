import { computed, effect, signal } from "@preact/signals";
import { navigate } from "wouter-preact/use-browser-location";
import { pending } from "#dashboard/actions/follow.ts";
import { actionLink } from "#dashboard/actions/links.ts";
import { preference } from "#dashboard/data/preference.ts";
import { t } from "#dashboard/text/language.ts";
import type { ActionSummary } from "#model/action.ts";
import { makeVisible, type Phrase } from "#model/language.ts";
import { PRODUCT } from "#model/product.ts";

export const pageTitle = signal<Phrase>("");
export const notifications = preference<"on" | "off">("notifications", "off");

const waiting = computed(() => pending.value.length);

effect(() => {
  const count = waiting.value ? `(${waiting.value}) ` : "";
  document.title = count + [t(pageTitle.value), PRODUCT].filter(Boolean).join(" · ");
  document.querySelector("link[rel=icon]")?.setAttribute("href", count ? "/icon-waiting.svg" : "/icon.svg");
});

const shown = new Map<string, Notification>();

function notify({ action_id, sentence, principal }: ActionSummary): Notification {
  const title = t({ en: "Answer in OpenClaw", zh: "请在 OpenClaw 中审批" });
  // Every tab gives the same tag, so the desktop shows one.
  const notification = new Notification(principal.channel ? `${title} (${makeVisible(principal.channel)})` : title, {
    body: makeVisible(t(sentence)),
    tag: action_id,
  });
  notification.onclick = (): void => {
    focus();
    navigate(actionLink(action_id));
  };
  return notification;
}

effect(() => {
  const due = notifications.value === "on" ? pending.value : [];
  for (const [id, notification] of shown) {
    if (due.some(({ action_id }) => action_id === id)) continue;
    notification.close();
    shown.delete(id);
  }
  for (const action of due) if (!shown.has(action.action_id)) shown.set(action.action_id, notify(action));
});
