import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getJson, withQuery } from "#dashboard/data/http.ts";
import { preference } from "#dashboard/data/preference.ts";
import { formatDateTime } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { AuditReads, Integrity } from "#model/audit.ts";
import { type FetchLines, type Memory, type Objection, testify } from "./witness.ts";

/** It outlives a sign-out, or changing the token would make the witness forget. */
const remembered = preference<string | null>("witness-1", null);

const OBJECTIONS = {
  replaced: { en: "This is another journal than it saw on {at}.", zh: "当前日志不是它在 {at} 见到的那一份。" },
  rekeyed: { en: "The signing key is not the one it saw on {at}.", zh: "签名密钥与它在 {at} 见到的不同。" },
  cut: {
    en: "Record {seq} of stream {stream} is gone: history was cut since {at}.",
    zh: "记录流 {stream} 的第 {seq} 条已不存在：历史在 {at} 之后被截断。",
  },
  rewritten: {
    en: "Stream {stream} differs at or before record {seq}: history was rewritten since {at}.",
    zh: "记录流 {stream} 在第 {seq} 条或之前已不同：历史在 {at} 之后被改写。",
  },
};

const fetchLines: FetchLines = async (stream, from, limit) =>
  (await getJson<AuditReads["/api/audit/lines"]>(withQuery("/api/audit/lines", { stream, from, limit }))).lines;

export interface Witness {
  objection?: Objection;
  /** When the head that was checked first on this visit had been seen; 0 on a first visit. */
  since?: number;
  forget(): void;
}

/** Checks each of the server's results against this browser's memory, which moves on only while they agree. */
export function useWitness(integrity: Integrity | undefined): Witness {
  const [state, setState] = useState<Omit<Witness, "forget">>({});
  const [round, setRound] = useState({});
  const subject = integrity && JSON.stringify([integrity.journal, integrity.heads, integrity.counts]);

  useEffect(() => {
    const before: Memory | undefined = JSON.parse(remembered.peek() ?? "null") ?? undefined;
    if (!integrity || (!before && integrity.heads.length === 0)) return;
    let wanted = true;
    testify(before, integrity, fetchLines).then(
      (testimony) => {
        if (!wanted) return;
        const { objection } = testimony;
        if (!testimony.objection) remembered.value = JSON.stringify(testimony.memory);
        setState(({ since }) => ({ objection, since: objection ? before?.at : (since ?? before?.at ?? 0) }));
      },
      // The server went away, which the page says elsewhere.
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [subject, round]);

  const forget = (): void => {
    remembered.value = null;
    setState({});
    setRound({});
  };
  return { ...state, forget };
}

export function WitnessAlarm({ objection, since = 0, forget }: Witness): VNode | null {
  if (!objection) return null;
  return (
    <div role="alert">
      <Notice tone="block">
        <strong>{t({ en: "This browser remembers a different record.", zh: "此浏览器记得的记录与现在不同。" })}</strong>{" "}
        <Text>{t(OBJECTIONS[objection.kind], { ...objection, at: formatDateTime(since) })}</Text>{" "}
        <button type="button" onClick={forget}>
          {t({ en: "Trust it as it is now", zh: "信任当前记录" })}
        </button>
      </Notice>
    </div>
  );
}

export function sayWitness({ objection, since }: Witness): string | undefined {
  if (objection) return t({ en: "Disagrees", zh: "不一致" });
  if (since === undefined) return undefined;
  return since === 0
    ? t({ en: "Remembers the record from now on", zh: "从现在起记住此记录" })
    : t({ en: "Agrees with what it saw on {at}", zh: "与 {at} 所见一致" }, { at: formatDateTime(since) });
}
