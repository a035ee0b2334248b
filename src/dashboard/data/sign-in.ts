import { signal } from "@preact/signals";
import { request } from "./http.ts";
import { dropToken, token } from "./session.ts";

export const linkFailed = signal(false);

/** Trades the one-time code in the address for a token, and keeps the code out of the browser's history. */
export async function redeemLink(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  // Not through `request`: a spent link must not cost a browser the sign-in that it already has.
  const response = await fetch("/api/sign-in", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ code }),
  }).catch(() => undefined);
  linkFailed.value = !response?.ok;
  if (response?.ok) token.value = (await response.json()).token;
}

export async function signOut(): Promise<void> {
  // With the server down the token cannot be revoked, but this browser must still forget it.
  await request("/api/sign-out", { method: "POST" }).catch(() => {});
  dropToken(token.peek());
}
