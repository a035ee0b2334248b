import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { onTestFinished } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { type ServerOptions, startServer } from "#server/serve.ts";
import { scratchFolder } from "./scratch.ts";

/** A real server on a free port and a scratch data folder, for as long as the current test. */
export async function testServer(options: Partial<ServerOptions> = {}) {
  const scratch = scratchFolder();
  const assets = join(scratch, "dashboard");
  mkdirSync(join(assets, "assets"), { recursive: true });
  writeFileSync(join(assets, "index.html"), "<!doctype html><title>dashboard</title>");
  const { folder = dataFolder(join(scratch, "guard")) } = options;
  const configFile = join(scratch, "openclaw.json");
  const server = await startServer({ port: 0, assets, command: "openclaw-guard", configFile, ...options, folder });
  onTestFinished(() => server.close());

  const url = `http://127.0.0.1:${server.port}`;
  const tokens = {
    authorization: `Bearer ${readFileSync(folder.readToken, "utf8")}`,
    "x-openclaw-guard-token": readFileSync(folder.hookToken, "utf8"),
  };
  /** `fetch` with both tokens. */
  const request = (path: string, init: RequestInit = {}) =>
    fetch(url + path, { ...init, headers: { ...tokens, ...init.headers } });
  return {
    ...server,
    folder,
    assets,
    url,
    tokens,
    request,
    /** The JSON of a GET that must succeed. */
    async get(path: string) {
      const response = await request(path);
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
      return response.json();
    },
    post: (path: string, body: unknown = {}) => request(path, { method: "POST", body: JSON.stringify(body) }),
    /** Reads `/api/events` into a list, which grows until `stop` or the server's end. */
    async listen(query = "", headers = {}) {
      const stopping = new AbortController();
      const { body } = await request(`/api/events${query}`, { headers, signal: stopping.signal });
      const events = [];
      const ended = body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .pipeTo(new WritableStream({ write: (event) => void events.push({ ...event, data: JSON.parse(event.data) }) }))
        .catch(() => {});
      const named = (start: string) => events.filter(({ event }) => event.startsWith(start));
      return { events, named, ended, stop: () => stopping.abort() };
    },
  };
}
