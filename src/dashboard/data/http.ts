import type { ApiError, Page } from "#model/api.ts";
import { dropToken, token } from "./session.ts";

export type Query = Record<string, string | number | undefined>;

/** The server answered, and refused. Any other error from `request` means that it could not be reached. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

/** `path` with the query's values that are not empty. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given as [string, string][])}` : path;
}

/** `fetch` with the token. It throws unless the answer is a success. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const sent = token.peek();
  const authorization = sent ? { authorization: `Bearer ${sent}` } : undefined;
  const response = await fetch(url, { ...init, headers: { ...init.headers, ...authorization } });
  if (response.ok) return response;
  if (response.status === 401) dropToken(sent);
  const body: Partial<ApiError> = await response.json().catch(() => ({}));
  throw new HttpError(response.status, body.detail ?? `${response.status} ${response.statusText}`);
}

export async function getJson<T>(url: string, signal?: AbortSignal): Promise<T> {
  return (await request(url, { signal })).json();
}

/** A page as long as the `limit` in its `url`. The server answers a long search in parts, which this follows. */
export async function getPage<T extends Page<unknown>>(url: string, signal?: AbortSignal): Promise<T> {
  const [path = "", search] = url.split("?");
  const query = Object.fromEntries(new URLSearchParams(search));
  const page = await getJson<T>(url, signal);
  while (page.next !== undefined && page.items.length < Number(query.limit)) {
    const rest = { ...query, before: page.next, limit: Number(query.limit) - page.items.length };
    const { items, next } = await getJson<T>(withQuery(path, rest), signal);
    page.items.push(...items);
    page.next = next;
  }
  return page;
}

export async function postJson<T>(url: string, body: unknown = {}, signal?: AbortSignal): Promise<T> {
  const headers = { "content-type": "application/json" };
  return (await request(url, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
