import type { VNode } from "preact";
import { language, t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { CopyButton, OwnCommand } from "#dashboard/ui/copy.tsx";
import { Facts, Panel } from "#dashboard/ui/panel.tsx";
import { Loaded } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Ago, Time } from "#dashboard/ui/time.tsx";
import { type AuditStatus, type Integrity, isDamage } from "#model/audit.ts";
import { sayFault } from "#model/audit-words.ts";
import { formatBytes } from "./bytes.ts";
import { IntegrityBar, STATE_WORDS } from "./integrity-bar.tsx";
import type { Cached } from "./use-cached.ts";
import { sayWitness, type Witness } from "./witness-view.tsx";

const SHOWN_FAULTS = 5;

function Standing({ integrity, witness }: { integrity: Integrity; witness: Witness }): VNode {
  if (!integrity.ok) return <VerdictBadge verdict="block">{t({ en: "Damaged", zh: "已损坏" })}</VerdictBadge>;
  if (witness.objection) return <VerdictBadge verdict="block">{t({ en: "Disputed", zh: "有异议" })}</VerdictBadge>;
  return <VerdictBadge verdict="allow">{t({ en: "No damage", zh: "未见损坏" })}</VerdictBadge>;
}

function Damage({ faults }: Integrity): VNode {
  const damage = faults.filter(isDamage);
  return (
    <div class="stack tight">
      {damage.slice(0, SHOWN_FAULTS).map((fault, index) => (
        <p key={index}>
          <Badge tone="block">{t(STATE_WORDS[fault.state])}</Badge> <Text>{sayFault(fault, language.value)}</Text>
        </p>
      ))}
      <p class="muted">
        {t({ en: "For the full report, run", zh: "要查看完整报告，请运行" })} <OwnCommand name="verify-audit" />
      </p>
    </div>
  );
}

function Details({ status, witness }: { status: AuditStatus; witness: Witness }): VNode {
  const { integrity, checking = 0, size } = status;
  const key = integrity?.public_key;
  const sizes = { journal: formatBytes(size.journal), index: formatBytes(size.index) };
  return (
    <>
      {integrity ? (
        <IntegrityBar integrity={integrity} />
      ) : (
        <progress value={checking} aria-label={t({ en: "Verifying", zh: "正在验证" })} />
      )}
      {integrity && !integrity.ok && <Damage {...integrity} />}
      <Facts
        items={[
          [t({ en: "This browser", zh: "此浏览器" }), sayWitness(witness)],
          [
            t({ en: "Size on disk", zh: "磁盘占用" }),
            t({ en: "{journal} journal, {index} index", zh: "日志 {journal}，索引 {index}" }, sizes),
          ],
          [t({ en: "Pruned before", zh: "已清理至" }), integrity?.pruned && <Time at={integrity.pruned.before} />],
          [
            t({ en: "Public key", zh: "公钥" }),
            key && (
              <span class="audit-key">
                <Text mono>{`${key.slice(0, 16)}…`}</Text>
                <CopyButton text={key} />
              </span>
            ),
          ],
        ]}
      />
    </>
  );
}

export function IntegrityPanel({ status, witness }: { status: Cached<AuditStatus>; witness: Witness }): VNode {
  const { integrity, checked_at } = status.data ?? {};
  return (
    <Panel
      title={t({ en: "Integrity", zh: "完整性" })}
      hint={
        checked_at && (
          <>
            {t({ en: "Checked", zh: "上次检查：" })} <Ago at={checked_at} />
          </>
        )
      }
      actions={integrity && <Standing integrity={integrity} witness={witness} />}
    >
      <Loaded from={status}>{(data) => <Details status={data} witness={witness} />}</Loaded>
    </Panel>
  );
}
