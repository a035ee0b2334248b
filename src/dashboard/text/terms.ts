import type { Profile } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";
import type { MonitorScope, TaintedResource } from "#model/monitors.ts";

export const DATA_WORDS: Record<TaintedResource["taint"], Phrase> = {
  public: { en: "public", zh: "公开" },
  internal: { en: "internal", zh: "内部" },
  sensitive: { en: "sensitive", zh: "敏感" },
  secret: { en: "secret", zh: "机密" },
  untrusted: { en: "untrusted", zh: "不可信" },
};

export const SCOPE_WORDS: Record<MonitorScope, Phrase> = {
  session: { en: "Session", zh: "会话" },
  principal: { en: "Principal", zh: "主体" },
};

export const PROFILE_WORDS: Record<Profile, Phrase> = {
  balanced: { en: "Balanced", zh: "均衡" },
  strict: { en: "Strict", zh: "严格" },
  observe: { en: "Observe", zh: "观察" },
};
