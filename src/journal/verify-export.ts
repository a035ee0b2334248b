import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Integrity } from "#model/audit.ts";
import { UserError } from "#model/user-error.ts";
import { HEADS_SUFFIX } from "./export.ts";
import { parseHead } from "./heads.ts";
import { textOf, unlessGone } from "./layout.ts";
import { parseRecord, rawLines } from "./reader.ts";
import { extend, isTrusted, newChain, type Trust } from "./verify/chain.ts";
import { conclude, type Stream } from "./verify/conclude.ts";
import { Pacer } from "./verify/pacer.ts";

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const CARRIAGE_RETURN = 0x0d;

export interface ExportCheck {
  /** The key that must have signed it. */
  key?: string;
  onProgress?: (share: number) => void;
}

/** Checks a full JSONL export, with the heads beside it if they came along. It needs nothing from the data folder. */
export async function verifyExport(file: string, { key, onProgress }: ExportCheck = {}): Promise<Integrity> {
  const stats = unlessGone(() => statSync(file));
  if (!stats?.isFile()) throw new UserError(`There is no file ${file}: give the path of a JSONL export.`);
  const trust: Trust = { key };
  const streams = new Map<string, Stream>();
  const heads = textOf(file + HEADS_SUFFIX);
  for (const text of heads?.split("\n") ?? []) {
    const head = parseHead(text.trim());
    if (head && isTrusted(head.public_key, trust)) streams.set(head.stream, { chain: newChain(head.stream), head });
  }

  const pacer = new Pacer();
  const name = basename(file);
  // Lines that are no records belong to the stream before them, or to none.
  const nameless: Stream = { chain: newChain(""), head: undefined };
  let current = nameless;
  let line = 0;
  for (const raw of rawLines(file)) {
    line++;
    const bytes = withoutEditorMarks(raw.bytes);
    if (bytes.length === 0) continue;
    const record = parseRecord(bytes);
    if (record) {
      current = streams.getOrInsertComputed(record.stream, (stream) => ({ chain: newChain(stream), head: undefined }));
    }
    extend(current.chain, { bytes, record }, { file: name, line }, trust, current.head);
    if (!pacer.due) continue;
    onProgress?.(raw.offset / stats.size);
    await pacer.rest();
  }
  if (current === nameless && streams.size === 0) {
    throw new UserError(`${file} holds no journal records: give a UTF-8 export made as .jsonl, with no filters.`);
  }
  const evidence = { streams: [nameless, ...streams.values()], key: trust.key, hasHeads: heads !== undefined };
  return conclude({ ...evidence, local: false }).integrity;
}

/** A record never starts with a byte-order mark or ends in a carriage return, so these came from saving the file. */
function withoutEditorMarks(bytes: Buffer): Buffer {
  const start = BYTE_ORDER_MARK.compare(bytes, 0, Math.min(3, bytes.length)) === 0 ? 3 : 0;
  return bytes.subarray(start, bytes.at(-1) === CARRIAGE_RETURN ? -1 : undefined);
}
