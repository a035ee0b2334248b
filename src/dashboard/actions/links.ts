import { usePathname } from "wouter-preact/use-browser-location";
import { withQuery } from "#dashboard/data/http.ts";
import type { ActionFilter } from "#model/api.ts";

export function actionLink(id: string): string {
  return `/actions/${encodeURIComponent(id)}`;
}

export function actionsLink(filter: ActionFilter): string {
  return withQuery("/actions", { ...filter });
}

export function ruleLink(id: string): string {
  return withQuery("/rules", { id });
}

export function sessionLink(session: string, step?: string): string {
  return withQuery(`/sessions/${encodeURIComponent(session)}`, { step });
}

/** The id in an address that one of these links made. wouter decodes a parameter only in part. */
export function useIdInPath(): string {
  return decodeURIComponent(usePathname().split("/")[2] ?? "");
}
