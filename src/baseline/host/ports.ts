import type { Outcome } from "#baseline/check.ts";
import { isLoopback } from "#baseline/exposure.ts";
import { fill } from "#baseline/phrases.ts";
import { gatewayPort } from "#openclaw/config/host-config.ts";
import type { Config } from "#openclaw/config/read.ts";
import { type HostCheck, seen } from "./host-check.ts";
import { type Listener, listListeners } from "./listeners.ts";

const IDLE = {
  en: "Nothing listens on port {port}, so the gateway is not running here. Scan again once it is.",
  zh: "端口 {port} 上没有监听，网关未在本机运行。请在网关启动后重新扫描。",
};

/** What each of OpenClaw's ports is for: those derived from the gateway's, and those that the config names. */
function portNames(config: Config): Map<number, string> {
  const base = gatewayPort(config);
  const debugging = Array.from({ length: 100 }, (_, index) => [base + 11 + index, "browser CDP"] as const);
  const configured = ["gateway", "browser", "hooks", "channels", "mcp"]
    .flatMap((section) => [...config.root.at(section).walk()])
    // A channel's plain `port` is that of a remote server.
    .filter(({ key, kind }) => kind === "number" && /(?:webhook|cdp|sandbox|serve|ingress)\.?port$/i.test(key))
    .map(({ value, key }) => [Number(value), key] as const);
  return new Map([...debugging, ...configured, [base + 2, "browser control"], [base, "gateway"]]);
}

export const PORTS_CHECK: HostCheck = {
  id: "ports-exposed",
  category: "ports",
  severity: "medium",
  async run({ config }): Promise<Outcome> {
    const port = gatewayPort(config);
    const names = portNames(config);
    const all = await listListeners();
    const gateway = all.find((listener) => listener.port === port);
    const ours = all.filter(({ port, pid }) => names.has(port) || (pid !== undefined && pid === gateway?.pid));
    const describe = ({ address, port }: Listener): ReturnType<typeof seen> =>
      seen(names.get(port) ?? "gateway process", `${address.includes(":") ? `[${address}]` : address}:${port}`);

    const open = ours.filter(({ address }) => !isLoopback(address));
    if (open.length > 0) {
      // A browser's debugging port asks for no credential at all.
      const unguarded = open.some(({ port }) => /cdp/i.test(names.get(port) ?? ""));
      return { status: "fail", severity: unguarded ? "critical" : "medium", evidence: open.map(describe) };
    }
    return gateway
      ? { status: "pass", evidence: ours.map(describe) }
      : { status: "unknown", reason: fill(IDLE, { port }) };
  },
};
