import type { Cause, Fault } from "./audit.ts";
import { type Language, type Phrase, say } from "./language.ts";

const CAUSE_WORDS: Record<Cause, Phrase> = {
  pruned: { en: "removed by a signed prune", zh: "已由带签名的清理操作移除" },
  unsigned: { en: "no signature covers this", zh: "没有签名覆盖" },
  torn: { en: "a half-written line, as a crash leaves", zh: "有一行未写完，通常由崩溃造成" },
  "power-cut": { en: "not yet on the disk when the machine went down", zh: "机器断电时尚未写入磁盘" },
  "open-end": {
    en: "the stream does not end here, so later records may exist",
    zh: "记录流未在此结束，之后可能还有记录",
  },
  garbled: { en: "a line that is no record", zh: "有一行不是有效记录" },
  "no-access": { en: "the file cannot be read", zh: "文件无法读取" },
  altered: { en: "changed after it was written", zh: "写入后被改动" },
  missing: { en: "missing", zh: "缺失" },
  misplaced: { en: "out of order, or repeated", zh: "顺序错乱或重复" },
  "bad-signature": { en: "the signature does not hold", zh: "签名无效" },
  "other-key": { en: "signed with another key", zh: "由另一把密钥签名" },
  cut: { en: "cut from the end", zh: "从末尾被截去" },
  "no-head": { en: "the signed head is missing or does not hold", zh: "带签名的链头缺失或无效" },
  "past-end": { en: "added after the stream was closed", zh: "在记录流关闭后被追加" },
};

const PLACES = {
  between: { en: "Stream {stream}, after record {to}: ", zh: "记录流 {stream} 第 {to} 条之后：" },
  one: { en: "Stream {stream}, record {from}: ", zh: "记录流 {stream} 第 {from} 条：" },
  many: { en: "Stream {stream}, records {from} to {to}: ", zh: "记录流 {stream} 第 {from} 至 {to} 条：" },
};

/** A fault in one sentence. Its names come from files that may have been tampered with. */
export function sayFault({ stream, from, to, cause, file, line }: Fault, language: Language): string {
  const place = PLACES[to < from ? "between" : to === from ? "one" : "many"];
  const where = file ? ` (${file}${line ? `:${line}` : ""})` : "";
  return (stream ? say(place, language, { stream, from, to }) : "") + say(CAUSE_WORDS[cause], language) + where;
}
