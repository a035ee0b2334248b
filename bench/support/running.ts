import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { DataFolder } from "#guard/data-folder.ts";

const CLI = fileURLToPath(new URL("../../dist/cli/index.js", import.meta.url));
const agent = new Agent({ keepAlive: true });

export async function request(url: string, token = ""): Promise<IncomingMessage> {
  const [response] = await once(get(url, { agent, headers: { authorization: `Bearer ${token}` } }), "response");
  if (response.statusCode !== 200) throw new Error(`${url} gave ${response.statusCode}: ${await text(response)}`);
  return response;
}

/** The built `serve` command, in a process of its own. */
export async function startServing(folder: DataFolder) {
  const env = { ...process.env, OPENCLAW_GUARD_HOME: folder.root };
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [greeting] = await once(child.stdout, "data");
  const origin = `http://127.0.0.1:${/localhost:(\d+)/.exec(greeting)?.[1]}`;
  const token = readFileSync(folder.readToken, "utf8");
  const open = (path: string) => request(origin + path, token);
  const ps = (field: string) => execFileSync("ps", ["-o", `${field}=`, "-p", String(child.pid)], { encoding: "utf8" });
  return {
    origin,
    token,
    open,
    read: async (path: string) => text(await open(path)),
    megabytes: () => Number(ps("rss")) / 1024,
    /** To the second. */
    cpuSeconds: () =>
      ps("time")
        .split(":")
        .reduce((seconds, part) => seconds * 60 + Number(part), 0),
    async [Symbol.asyncDispose]() {
      child.kill();
      await once(child, "exit");
    },
  };
}

export type Serving = Awaited<ReturnType<typeof startServing>>;
