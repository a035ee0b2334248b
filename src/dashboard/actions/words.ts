import { t } from "#dashboard/text/language.ts";
import type { Ending, Status } from "#model/action.ts";
import type { PrincipalKind } from "#model/call.ts";
import type { Risk } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";

export const STATUS_WORDS: Record<Status, Phrase> = {
  pending_approval: { en: "Waiting", zh: "等待审批" },
  approved: { en: "Approved", zh: "已批准" },
  rejected: { en: "Not approved", zh: "未获批准" },
  blocked: { en: "Blocked", zh: "已拦截" },
  executing: { en: "Running", zh: "执行中" },
  executed: { en: "Ran", zh: "已执行" },
  failed: { en: "Failed", zh: "执行失败" },
};

export const ENDING_WORDS: Record<Ending, Phrase> = {
  "allow-once": { en: "Allowed once", zh: "允许一次" },
  "allow-always": { en: "Always allowed", zh: "始终允许" },
  denied: { en: "Denied", zh: "已拒绝" },
  timeout: { en: "Timed out", zh: "已超时" },
  cancelled: { en: "Cancelled", zh: "已取消" },
  no_approver: { en: "Nobody could be asked", zh: "无人可问" },
  gateway_lost: { en: "Gateway lost", zh: "网关已断开" },
};

export const RISK_WORDS: Record<Risk, Phrase> = {
  low: { en: "Low risk", zh: "低风险" },
  medium: { en: "Medium risk", zh: "中风险" },
  high: { en: "High risk", zh: "高风险" },
  critical: { en: "Critical risk", zh: "严重风险" },
};

export const PRINCIPAL_WORDS: Record<PrincipalKind, Phrase> = {
  owner: { en: "Owner", zh: "所有者" },
  guest: { en: "Guest", zh: "访客" },
  cron: { en: "Scheduled job", zh: "定时任务" },
  heartbeat: { en: "Heartbeat", zh: "心跳" },
  subagent: { en: "Subagent", zh: "子智能体" },
  relay: { en: "Relayed result", zh: "转交的结果" },
  unknown: { en: "Unknown", zh: "未知" },
};

/** Guests are told apart by their id. */
export function sayPrincipal({ id, kind }: { id: string; kind: PrincipalKind }): string {
  return kind === "guest" ? id : t(PRINCIPAL_WORDS[kind]);
}

/** The names of an action's fields, for columns, filters and facts. */
export const FIELDS = {
  time: { en: "Time", zh: "时间" },
  verdict: { en: "Verdict", zh: "判定" },
  action: { en: "Action", zh: "操作" },
  status: { en: "Status", zh: "状态" },
  resolution: { en: "Answer", zh: "审批结果" },
  tool: { en: "Tool", zh: "工具" },
  agent: { en: "Agent", zh: "智能体" },
  principal: { en: "Principal", zh: "主体" },
  session: { en: "Session", zh: "会话" },
  rule: { en: "Rule", zh: "规则" },
} satisfies Record<string, Phrase>;
