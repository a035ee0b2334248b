import type { Bilingual, Severity } from "#model/scan.ts";
import type { Agent } from "#openclaw/config/agents.ts";
import type { Entrance } from "#openclaw/config/entrances.ts";
import type { Reach } from "#openclaw/config/reach.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import type { Probe, Setup } from "./check.ts";
import { fill, joined } from "./phrases.ts";

export function isLoopback(host: string): boolean {
  return /^(?:localhost|(?:::ffff:)?127\.[\d.]+|::1)$/i.test(host);
}

/** The setting that opens the gateway to other machines, if one does. */
export function gatewayOpening(root: Setting): Setting | undefined {
  const [bind, tailscale] = [root.at("gateway", "bind"), root.at("gateway", "tailscale", "mode")];
  const local = bind.text === "custom" ? isLoopback(root.at("gateway", "customBindHost").text ?? "") : false;
  if (bind.written && bind.text !== "loopback" && !local) return bind;
  return tailscale.text === "funnel" ? tailscale : undefined;
}

export function nameOf({ account, kind, room, part }: Entrance): Bilingual {
  const where = account.id === "default" ? account.channel : `${account.channel}/${account.id}`;
  const id = part ? `${room}/${part}` : room;
  if (kind === "direct") return fill({ en: "{where} direct messages", zh: "{where} 私聊" }, { where });
  if (id === "*") return fill({ en: "any {where} group", zh: "{where} 的任意群组" }, { where });
  return fill({ en: "{where} group {id}", zh: "{where} 群组 {id}" }, { where, id });
}

const STRANGERS = {
  en: "Strangers reach agent {agent} through {ways}.",
  zh: "陌生人可经由 {ways} 接触智能体 {agent}。",
};
const WEBHOOKS = { en: "Webhooks feed outside text to agent {agent}.", zh: "Webhook 会把外部内容交给智能体 {agent}。" };
const TRUSTED = {
  en: "Only people you list or approve reach agent {agent} this way, but so does whatever it reads.",
  zh: "只有你列出或批准的人能以此方式接触智能体 {agent}，但它读到的任何内容也能影响它。",
};

/** Severity follows reach: a weakness counts for more where strangers get to the sessions that `affected` picks. */
export function byReach(
  { root, reaches }: Setup,
  agent: Agent,
  [open, closed]: [Severity, Severity],
  affected: (reach: Reach) => boolean = () => true,
): Pick<Probe, "severity" | "note"> {
  const ways = reaches
    .filter((reach) => reach.agent.id === agent.id && reach.strangers && affected(reach))
    .map(({ entrance }) => nameOf(entrance));
  if (gatewayOpening(root) && root.at("gateway", "auth", "mode").text === "none") {
    ways.push({ en: "the open gateway", zh: "无认证的网关" });
  }
  if (ways.length > 0) return { severity: open, note: fill(STRANGERS, { agent: agent.id, ways: joined(ways) }) };
  const targets = root.at("hooks", "allowedAgentIds");
  const hooked = !targets.written || targets.texts.some((id) => id === "*" || id === agent.id);
  const note = root.at("hooks", "enabled").value === true && hooked ? WEBHOOKS : TRUSTED;
  return { severity: closed, note: fill(note, { agent: agent.id }) };
}

const LEADS = {
  host: {
    en: "Through {way}, strangers reach agent {agent}, with a shell on the host.",
    zh: "陌生人可经由 {way} 接触智能体 {agent}，可在主机上执行命令。",
  },
  host_guarded: {
    en: "Through {way}, strangers reach agent {agent}, whose host commands need approval.",
    zh: "陌生人可经由 {way} 接触智能体 {agent}，主机命令需经批准。",
  },
  sandbox: {
    en: "Through {way}, strangers reach agent {agent}, with a shell in its sandbox.",
    zh: "陌生人可经由 {way} 接触智能体 {agent}，命令在沙箱中执行。",
  },
  none: {
    en: "Through {way}, strangers reach agent {agent}, which has no shell.",
    zh: "陌生人可经由 {way} 接触智能体 {agent}，不能执行命令。",
  },
};

/** How much an open entrance matters: by the worst that it leads to. */
export function byDestination({ reaches }: Setup, entrance: Entrance): Pick<Probe, "severity" | "note"> {
  const open = reaches.filter((reach) => reach.entrance === entrance && reach.strangers);
  const worst = open.find(({ shell }) => shell === "host") ?? open.find(({ sandboxed }) => !sandboxed) ?? open[0];
  const way = nameOf(entrance);
  if (!worst)
    return {
      severity: "low",
      note: fill({ en: "No agent is bound to {way} yet.", zh: "{way} 尚未绑定智能体。" }, { way }),
    };
  const severity = worst.shell === "host" ? "critical" : worst.sandboxed ? "medium" : "high";
  return { severity, note: fill(LEADS[worst.shell], { way, agent: worst.agent.id }) };
}
