import { removeWildcards, set, unset } from "#baseline/changes.ts";
import type { ConfigCheck, Setup } from "#baseline/check.ts";
import { gatewayOpening } from "#baseline/exposure.ts";
import { lengthProbe, renewal, type Secret, secretAt } from "#baseline/secrets.ts";
import type { Bilingual } from "#model/scan.ts";
import { gatewayPort } from "#openclaw/config/host-config.ts";

const OPENINGS: Record<string, Bilingual> = {
  lan: { en: "It listens on every network interface.", zh: "网关监听所有网络接口。" },
  tailnet: { en: "Every device of your tailnet can connect.", zh: "Tailscale 网络内的所有设备都能连接。" },
  auto: { en: "In a container, auto means every interface.", zh: "在容器中，auto 表示监听所有接口。" },
  funnel: { en: "Tailscale Funnel puts it on the public Internet.", zh: "Tailscale Funnel 会把网关公开到互联网。" },
};

/** The token or the password, whichever the gateway's mode uses. */
export function gatewaySecret({ root, config }: Setup): Secret | undefined {
  const auth = root.at("gateway", "auth");
  const hasPassword = auth.at("password").written || config.variables.OPENCLAW_GATEWAY_PASSWORD !== undefined;
  const mode = auth.at("mode").text ?? (hasPassword && !auth.at("token").written ? "password" : "token");
  if (mode !== "token" && mode !== "password") return undefined;
  return secretAt(auth.at(mode), config, `OPENCLAW_GATEWAY_${mode.toUpperCase()}`);
}

export const GATEWAY_CHECKS: ConfigCheck[] = [
  {
    id: "gateway-exposed",
    category: "gateway",
    severity: "medium",
    probes: ({ root }) => {
      const opening = gatewayOpening(root);
      const setting = opening ?? root.at("gateway", "bind");
      const kind = opening?.text ?? "";
      return [
        {
          setting,
          fallback: "loopback",
          risky: opening !== undefined,
          basis: [root.at("gateway", "customBindHost"), root.at("gateway", "tailscale", "mode")],
          severity: kind === "funnel" ? "high" : kind === "tailnet" || kind === "auto" ? "low" : "medium",
          note: OPENINGS[kind],
          changes: [set(setting, kind === "funnel" ? "serve" : "loopback")],
        },
      ];
    },
  },
  {
    id: "gateway-no-auth",
    category: "gateway",
    severity: "high",
    step: 1,
    probes: ({ root, config }) => {
      const auth = root.at("gateway", "auth");
      const exposed = gatewayOpening(root) !== undefined;
      const { changes = [], secrets } = renewal(secretAt(auth.at("token"), config));
      const note = exposed
        ? {
            en: "The gateway is also open to the network, and refuses to start like this.",
            zh: "网关同时对网络开放，这种组合下它会拒绝启动。",
          }
        : { en: "Every program and user on this machine can control it.", zh: "本机上的任何程序和用户都能控制网关。" };
      return [
        {
          setting: auth.at("mode"),
          fallback: "token",
          risky: auth.at("mode").text === "none",
          severity: exposed ? "critical" : "high",
          note,
          changes: [set(auth.at("mode"), "token"), ...changes],
          secrets,
        },
      ];
    },
  },
  {
    id: "gateway-weak-secret",
    category: "gateway",
    severity: "medium",
    step: 1,
    probes: (setup) => {
      const mode = setup.root.at("gateway", "auth", "mode");
      const secret = gatewaySecret(setup);
      if (!secret) return [{ setting: mode, risky: false }];
      const exposed = gatewayOpening(setup.root) !== undefined;
      const probe = lengthProbe(secret);
      // On loopback, OpenClaw makes a strong token of its own.
      if (exposed && secret.value === undefined) {
        probe.unjudged ??= {
          en: "No secret is written here. The gateway may get one from its environment.",
          zh: "配置中没有密钥；网关可能从自己的环境变量中获取。",
        };
      }
      return [{ ...probe, severity: exposed ? "critical" : "medium" }];
    },
  },
  {
    id: "gateway-no-rate-limit",
    category: "gateway",
    severity: "medium",
    step: 1,
    probes: ({ root }) => {
      const auth = root.at("gateway", "auth");
      const setting = auth.at("rateLimit");
      const opening = gatewayOpening(root);
      const risky = opening !== undefined && !setting.written && auth.at("mode").text !== "trusted-proxy";
      const limit = { maxAttempts: 10, windowMs: 60_000, lockoutMs: 300_000 };
      return [{ setting, risky, basis: risky ? [opening, auth.at("mode")] : [], changes: [set(setting, limit)] }];
    },
  },
  {
    id: "control-ui-any-origin",
    category: "gateway",
    severity: "high",
    step: 1,
    probes: ({ root, config }) => {
      const ui = root.at("gateway", "controlUi");
      if (ui.at("enabled").value === false) return [];
      const [origins, fallback] = [ui.at("allowedOrigins"), ui.at("dangerouslyAllowHostHeaderOriginFallback")];
      const others = origins.texts.some((origin) => origin !== "*");
      const named = others ? removeWildcards(origins) : [set(origins, [`http://localhost:${gatewayPort(config)}`])];
      return [
        { setting: origins, risky: origins.texts.includes("*"), changes: named },
        { setting: fallback, fallback: false, risky: fallback.value === true, changes: [unset(fallback), ...named] },
      ];
    },
  },
  {
    id: "mdns-full",
    category: "gateway",
    severity: "low",
    probes: ({ root }) => {
      const setting = root.at("discovery", "mdns", "mode");
      const severity = gatewayOpening(root) ? "medium" : "low";
      return [
        { setting, fallback: "minimal", risky: setting.text === "full", severity, changes: [set(setting, "minimal")] },
      ];
    },
  },
];
