import { computed } from "@preact/signals";
import { connection, status } from "#dashboard/data/live.ts";
import type { Tone } from "#dashboard/ui/badge.tsx";
import type { Phrase } from "#model/language.ts";

const STATES = {
  on: { tone: "allow", word: { en: "Guard on", zh: "防护已开启" } },
  observing: { tone: "ask", word: { en: "Observing only", zh: "仅观察" } },
  no_gateway: { tone: "ask", word: { en: "No gateway guarded", zh: "网关未受防护" } },
  off: { tone: "block", word: { en: "Not guarded", zh: "未受防护" } },
  lost: { tone: "ask", word: { en: "Connection lost", zh: "连接已断开" } },
  connecting: { tone: "neutral", word: { en: "Connecting…", zh: "连接中…" } },
} satisfies Record<string, { tone: Tone; word: Phrase }>;

function currentState(): keyof typeof STATES {
  if (connection.value === "lost") return "lost";
  if (!status.value) return "connecting";
  const { guards } = status.value;
  if (guards.length === 0) return "off";
  if (!guards.some((guard) => guard.gateway)) return "no_gateway";
  return guards.some((guard) => guard.profile === "observe") ? "observing" : "on";
}

/** Whether a running gateway is really guarded, going by the plugin's own heartbeat. */
export const guardState = computed(() => {
  const name = currentState();
  return { name, ...STATES[name] };
});
