import { formatDateTime } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import type { AuditRow } from "#model/audit.ts";
import type { Phrase } from "#model/language.ts";
import type { RecordType } from "#model/record.ts";

/** A name for each kind of record that is no action, and a sentence filled from its body. */
const WORDS: Partial<Record<RecordType, [name: Phrase, sentence: Phrase]>> = {
  start: [
    { en: "Start", zh: "启动" },
    { en: "The {writer} started, version {version}", zh: "{writer} 已启动，版本 {version}" },
  ],
  stop: [
    { en: "Stop", zh: "停止" },
    { en: "Stopped: {reason}", zh: "已停止：{reason}" },
  ],
  policy: [
    { en: "Policy", zh: "策略" },
    { en: "Policy {fingerprint} is in force, profile {profile}", zh: "策略 {fingerprint} 已生效，模式为 {profile}" },
  ],
  grant: [
    { en: "Grant", zh: "授权" },
    { en: "{id} was given to {principal}", zh: "已将 {id} 授予 {principal}" },
  ],
  revoke: [
    { en: "Revoke", zh: "撤销" },
    { en: "{grant_id} was revoked", zh: "已撤销 {grant_id}" },
  ],
  scan: [
    { en: "Scan", zh: "扫描" },
    { en: "The set-up was scanned", zh: "已扫描配置" },
  ],
  pairing: [
    { en: "Pairing", zh: "配对" },
    { en: "{sender} asked to pair on {channel}", zh: "{sender} 在 {channel} 上请求配对" },
  ],
  access: [
    { en: "Access", zh: "访问" },
    { en: "Who can reach an agent has changed", zh: "可访问智能体的人员有变化" },
  ],
  clock: [
    { en: "Clock", zh: "时钟" },
    { en: "The clock jumped by {jump_ms} ms", zh: "时钟跳变了 {jump_ms} 毫秒" },
  ],
  recovery: [
    { en: "Recovery", zh: "恢复" },
    { en: "The monitors' state was rebuilt: {cause}", zh: "监视器状态已重建：{cause}" },
  ],
  gap: [
    { en: "Gap", zh: "缺口" },
    { en: "Records lost: {lost}. {cause}", zh: "丢失 {lost} 条记录。{cause}" },
  ],
  prune: [
    { en: "Prune", zh: "清理" },
    { en: "Segments from before {before} were deleted", zh: "已删除 {before} 之前的分段" },
  ],
};

export function nameOf({ type }: AuditRow): string {
  return t(WORDS[type]?.[0] ?? type);
}

export function sentenceOf({ type, line }: AuditRow): string {
  const { body } = JSON.parse(line);
  const args = type === "prune" ? { before: formatDateTime(body.before) } : body;
  const sentence = WORDS[type]?.[1];
  return sentence ? t(sentence, args) : JSON.stringify(body);
}
