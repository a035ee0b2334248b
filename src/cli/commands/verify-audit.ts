import { Command, InvalidArgumentError } from "commander";
import { withProgress } from "#cli/progress.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { Verifier } from "#journal/verifier.ts";
import { verifyExport } from "#journal/verify-export.ts";
import { INTEGRITY_STATES, type IndexCheck, type Integrity, isDamage } from "#model/audit.ts";
import { sayFault } from "#model/audit-words.ts";
import { makeVisible } from "#model/language.ts";
import { UserError } from "#model/user-error.ts";
import { checkIndex } from "#server/check-index.ts";

const SHOWN_FAULTS = 20;

type Report = Integrity & { index?: IndexCheck };

export default new Command("verify-audit")
  .description("check that the record is whole: its chain, signatures and index, or a JSONL export of it")
  .argument("[export]", "a .jsonl made by export-audit with no filters; without it, the data folder is checked")
  .option("--key <hex>", "the public key that must have signed it, as an earlier check printed it", publicKey)
  .option("--json", "print the result as JSON")
  .addHelpText("after", "\nExits with 1 if anything is invalid or unreadable. It changes nothing.")
  .action(async (file: string | undefined, { key, json }: { key?: string; json?: boolean }) => {
    const report = file
      ? await withProgress("Verifying", (onProgress) => verifyExport(file, { key, onProgress }))
      : await verifyFolder(key);
    console.log(json ? JSON.stringify(report) : makeVisible(describe(report)));
    if (!report.ok) process.exitCode = 1;
  });

function publicKey(text: string): string {
  if (!/^[0-9a-f]{64}$/i.test(text)) throw new InvalidArgumentError("A public key is 64 hexadecimal digits.");
  return text.toLowerCase();
}

async function verifyFolder(key: string | undefined): Promise<Report> {
  const folder = dataFolder();
  const verifier = new Verifier(folder.journal, key);
  const { integrity } = await withProgress("Verifying", (onProgress) => verifier.check(undefined, onProgress));
  if (integrity.ranges.length === 0 && integrity.ok) {
    throw new UserError(`There is no record in ${folder.root}: set OPENCLAW_GUARD_HOME to the guard's data folder.`);
  }
  const index = await withProgress("Checking the index", (onProgress) => checkIndex(folder, onProgress));
  return { ...integrity, ok: integrity.ok && !isDamage(index), index };
}

function describe({ ok, counts, faults, public_key, index }: Report): string {
  const tally = INTEGRITY_STATES.filter((state) => counts[state] > 0 || state === "verified")
    .map((state) => `${counts[state].toLocaleString("en")} ${state}`)
    .join(", ");
  const first = faults.find(isDamage);
  const open = counts.unchecked > 0 || faults.some(({ cause }) => cause === "open-end");
  const verdict = ok ? (open ? "No damage was found, but not all could be checked." : "The record is whole.") : "";
  return [
    first ? `The record is damaged. First bad record: ${sayFault(first, "en")}` : verdict || "The index is damaged.",
    `Records: ${tally}`,
    ...faults.slice(0, SHOWN_FAULTS).map((fault) => `  ${fault.state.padEnd(10)} ${sayFault(fault, "en")}`),
    faults.length > SHOWN_FAULTS && "  --json lists more.",
    index && `Index: ${index.state}${index.detail ? `. ${index.detail}` : ""}`,
    public_key && `Public key: ${public_key}`,
  ]
    .filter(Boolean)
    .join("\n");
}
