import { set } from "#baseline/changes.ts";
import type { ConfigCheck, Probe, Setup } from "#baseline/check.ts";
import { gatewayOpening } from "#baseline/exposure.ts";
import { lengthProbe, renewal, secretAt } from "#baseline/secrets.ts";
import type { Severity } from "#model/scan.ts";
import { isSandboxed, shellOf } from "#openclaw/config/powers.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { gatewaySecret } from "./gateway.ts";

/** Webhooks matter only while they are on, and more where other machines can call them. */
function hookCheck(
  id: string,
  [exposed, local]: [Severity, Severity],
  probes: (hooks: Setting, setup: Setup) => Probe[],
): ConfigCheck {
  return {
    id,
    category: "hooks",
    severity: local,
    step: 4,
    probes: (setup) => {
      const hooks = setup.root.at("hooks");
      if (hooks.at("enabled").value !== true) return [{ setting: hooks.at("enabled"), fallback: false, risky: false }];
      const severity = gatewayOpening(setup.root) ? exposed : local;
      return probes(hooks, setup).map((probe) => ({ severity, ...probe }));
    },
  };
}

export const HOOK_CHECKS: ConfigCheck[] = [
  hookCheck("hooks-weak-token", ["critical", "medium"], (hooks, { config }) => {
    const secret = secretAt(hooks.at("token"), config);
    return [lengthProbe({ ...secret, value: secret.value ?? "" })];
  }),
  hookCheck("hooks-token-reused", ["critical", "high"], (hooks, setup) => {
    const setting = hooks.at("token");
    const [own, gateway] = [secretAt(setting, setup.config), gatewaySecret(setup)];
    if (!gateway || !setting.written) return [];
    // One variable in both places is one secret, whatever it holds.
    if (own.variable && own.variable === gateway.variable) {
      return [{ setting, risky: true, certain: true, ...renewal({ setting }) }];
    }
    const risky = own.value !== undefined && own.value.trim() === gateway.value?.trim();
    return [{ setting, risky, unjudged: own.unjudged ?? gateway.unjudged, ...renewal(own) }];
  }),
  hookCheck("hooks-any-session", ["high", "medium"], (hooks) => {
    const setting = hooks.at("allowRequestSessionKey");
    const risky = setting.value === true && !hooks.at("allowedSessionKeyPrefixes").texts.some(Boolean);
    // The default session must stay within the prefixes.
    const usual = hooks.at("defaultSessionKey").text ?? "hook:";
    const prefixes = usual.startsWith("hook:") ? ["hook:"] : ["hook:", usual];
    return [{ setting, fallback: false, risky, changes: [set(hooks.at("allowedSessionKeyPrefixes"), prefixes)] }];
  }),
  hookCheck("hooks-any-agent", ["high", "medium"], (hooks, { agents }) => {
    const setting = hooks.at("allowedAgentIds");
    const mapped = hooks.at("mappings").children.flatMap((mapping) => mapping.at("agentId").text ?? []);
    const safest = agents.find((agent) => shellOf(agent, isSandboxed(agent, false)) !== "host") ?? agents[0];
    const risky = !setting.written || setting.texts.includes("*");
    const changes = [set(setting, mapped.length > 0 ? [...new Set(mapped)] : [safest?.id])];
    return [{ setting, fallback: ["*"], risky, changes }];
  }),
  hookCheck("hooks-unsafe-content", ["high", "high"], (hooks) =>
    [hooks.at("gmail"), ...hooks.at("mappings").children]
      .map((source) => source.at("allowUnsafeExternalContent"))
      .map((setting) => ({ setting, fallback: false, risky: setting.value === true, changes: [set(setting, false)] })),
  ),
];
