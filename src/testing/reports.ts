import { readFileSync } from "node:fs";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { extractText } from "unpdf";

const SCHEMA = new URL(import.meta.resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

/** How a log departs from the SARIF 2.1.0 schema. */
export function sarifErrors(log: unknown) {
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  ajv.validate(JSON.parse(readFileSync(SCHEMA, "utf8")), log);
  return ajv.errors ?? [];
}

/** The text that Firefox's PDF reader finds. */
export async function textOfPdf(bytes: Buffer) {
  return (await extractText(new Uint8Array(bytes), { mergePages: true })).text;
}
