import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { ActionSentence } from "#dashboard/actions/action-sentence.tsx";
import { actionLink } from "#dashboard/actions/links.ts";
import { ActionVerdict, Outcome } from "#dashboard/actions/outcome.tsx";
import { FIELDS } from "#dashboard/actions/words.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { Facts } from "#dashboard/ui/panel.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import { type AuditRow, type Fault, isDamage } from "#model/audit.ts";
import { nameOf, sentenceOf } from "./record-words.ts";
import { sha256 } from "./witness.ts";

const LINKS = {
  holds: { en: "The next record holds this hash", zh: "下一条记录持有此哈希" },
  last: { en: "No record follows it yet", zh: "其后暂无记录" },
  broken: { en: "The chain is broken here", zh: "链在此处断裂" },
};
const HASH = { en: "Hash", zh: "哈希" };

/** A row with the hash of its line, as this browser computed it. */
interface Checked extends AuditRow {
  computed?: string;
  link?: keyof typeof LINKS;
}

function useChecked(rows: AuditRow[], faults: Fault[]): Checked[] {
  const [hashes, setHashes] = useState(new Map<string, string>());
  useEffect(() => {
    let wanted = true;
    void Promise.all(rows.map(async ({ line }) => [line, await sha256(line)] as const)).then(
      (pairs) => wanted && setHashes(new Map(pairs)),
    );
    return () => {
      wanted = false;
    };
  }, [rows]);

  return rows.map((row) => {
    const computed = hashes.get(row.line);
    if (!computed) return row;
    const faulty = faults.some((f) => isDamage(f) && f.stream === row.stream && f.from <= row.seq && row.seq <= f.to);
    const differs = row.hash !== undefined && row.hash !== computed;
    return { ...row, computed, link: faulty || differs ? "broken" : row.hash ? "holds" : "last" };
  });
}

function Line({ row, onClose }: { row: Checked; onClose(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const title = t({ en: "Record {seq}", zh: "第 {seq} 条记录" }, { seq: row.seq });
  return (
    <dialog ref={dialog} class="audit-line" closedby="any" aria-label={title} onClose={onClose}>
      <div class="stack">
        <div class="row">
          <h2>{title}</h2>
          <button type="button" class="push" onClick={() => dialog.current?.close()}>
            {t({ en: "Close", zh: "关闭" })}
          </button>
        </div>
        <Facts
          items={[
            [
              t({ en: "Stream", zh: "记录流" }),
              <Text key="stream" mono>
                {row.stream}
              </Text>,
            ],
            [
              "SHA-256",
              <Text key="hash" mono>
                {row.computed ?? ""}
              </Text>,
            ],
            [t({ en: "Chain", zh: "链" }), row.link && t(LINKS[row.link])],
          ]}
        />
        <CodeBlock text={row.line} />
      </div>
    </dialog>
  );
}

function columns(open: (row: Checked) => void): Column<Checked>[] {
  return [
    { title: FIELDS.time, size: "fit", cell: ({ at }) => <Time at={at} /> },
    {
      title: { en: "Kind", zh: "类别" },
      size: "fit",
      cell: (row) => (row.action ? <ActionVerdict action={row.action} /> : <Badge>{nameOf(row)}</Badge>),
    },
    {
      title: { en: "What happened", zh: "内容" },
      size: "fill",
      cell: (row) => {
        const { action } = row;
        if (!action)
          return (
            <span class="muted">
              <Text cut>{sentenceOf(row)}</Text>
            </span>
          );
        return (
          <Link class="plain cut" href={actionLink(action.action_id)}>
            <ActionSentence action={action} />
          </Link>
        );
      },
    },
    { title: FIELDS.status, size: "fit", wideOnly: true, cell: ({ action }) => action && <Outcome action={action} /> },
    { title: FIELDS.tool, size: "fit", wideOnly: true, cell: ({ action }) => action && <Text cut>{action.tool}</Text> },
    {
      title: HASH,
      size: "fit",
      cell: (row) =>
        row.link && (
          <button
            type="button"
            class="quiet toned"
            data-tone={row.link === "broken" ? "block" : "neutral"}
            title={t(LINKS[row.link])}
            onClick={() => open(row)}
          >
            <Icon name={row.link === "broken" ? "block" : row.link === "holds" ? "allow" : "info"} />
            <span class="mono wide-only">{row.computed?.slice(0, 8)}</span>
            <span class="unseen">{t(LINKS[row.link])}</span>
          </button>
        ),
    },
  ];
}

export function Records({ rows, faults }: { rows: AuditRow[]; faults: Fault[] }): VNode {
  const [opened, setOpened] = useState<Checked>();
  const checked = useChecked(rows, faults);
  return (
    <div class="audit-records">
      <Table
        label={t({ en: "Records", zh: "记录" })}
        columns={columns(setOpened)}
        rows={checked}
        keyOf={({ id }) => id}
      />
      {opened && <Line row={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
