import { stringify } from "csv-stringify/sync";
import { makeVisible } from "#model/language.ts";
import type { RecordedAction } from "#server/views/actions.ts";

/** Excel holds 32,767 characters in a cell. */
const CELL_CHARACTERS = 32_000;
/** Text that a spreadsheet would take for a formula, even after trimming, or would turn into a number or a date. */
const NOT_TAKEN_AS_TEXT = /^\s*[=+\-@＝＋－＠]|^[\d\s.,:/e%+-]*\d[\s.%]*$/i;

const COLUMNS: Record<string, (action: RecordedAction) => string | number | undefined> = {
  created_at: (action) => action.created_at,
  action_id: (action) => action.action_id,
  verdict: (action) => action.decision.action,
  status: (action) => action.status,
  resolution: (action) => action.resolution,
  risk: (action) => action.decision.risk,
  tool: (action) => action.tool,
  subject: (action) => action.subject,
  reason: (action) => action.decision.reason,
  reason_zh: (action) => action.decision.reasons.zh,
  rules: (action) => action.decision.rule_ids.join(" "),
  agent: (action) => action.agent,
  principal: (action) => action.principal.id,
  session: (action) => action.session,
  run_id: (action) => action.run_id,
  resolved_at: (action) => action.resolved_at,
  finished_at: (action) => action.finished_at,
  guard_micros: (action) => action.micros,
  policy: (action) => action.decision.policy_decision.policy_version,
  arguments: (action) => JSON.stringify(action.record?.call.params),
  result: (action) => action.outcome?.excerpt,
};

/** Without the byte order mark, Excel reads the file in the system's old code page. */
export const CSV_HEAD = stringify([Object.keys(COLUMNS)], { bom: true, record_delimiter: "windows" });

export function csvRow(action: RecordedAction): string {
  const cells = Object.values(COLUMNS).map((cell) => cell(action));
  return stringify([cells], { record_delimiter: "windows", quoted_string: true, cast: { string: asText } });
}

function asText(value: string): string {
  const visible = makeVisible(value);
  const text = visible.length > CELL_CHARACTERS ? `${visible.slice(0, CELL_CHARACTERS)}…` : visible;
  return NOT_TAKEN_AS_TEXT.test(text) ? `'${text}` : text;
}
