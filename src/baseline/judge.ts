import { type Bilingual, type Check, type Evidence, SEVERITIES } from "#model/scan.ts";
import { stepsFor } from "./changes.ts";
import { type ConfigCheck, conclude, type Probe, type Setup } from "./check.ts";
import { fill, joined } from "./phrases.ts";
import { HIDDEN, hideSecrets, holdsSecret } from "./secrets.ts";

const SENTENCES = { en: " ", zh: "" };
const UNSEEN = {
  en: "It depends on {names}, which has no value here. The gateway may see one.",
  zh: "它取决于变量 {names}，而此处看不到其值；网关进程中可能有值。",
};

/** A check fails on any probe that is surely risky. Otherwise one that cannot be judged keeps it from passing. */
export function judge(check: ConfigCheck, setup: Setup): Check<Bilingual> {
  const probes = check.probes(setup).map((probe) => ({ ...probe, unjudged: doubtOf(probe) }));
  const rank = ({ severity = check.severity }: Probe): number => SEVERITIES.indexOf(severity);
  const hits = probes.filter(({ risky, unjudged }) => risky && !unjudged).sort((a, b) => rank(a) - rank(b));
  if (hits[0]) {
    const changes = distinct(hits.flatMap((probe) => probe.changes ?? [])).map((change) =>
      typeof change.value === "string" ? { ...change, value: hideSecrets(change.value) } : change,
    );
    const secrets = distinct(hits.flatMap((probe) => probe.secrets ?? []));
    const steps = stepsFor(secrets, changes, setup.config);
    const evidence = evidenceOf(hits, ({ note }) => note);
    return conclude(check, { status: "fail", severity: hits[0].severity, evidence, changes, secrets, steps });
  }
  const doubtful = probes.filter(({ unjudged }) => unjudged);
  if (doubtful.length === 0) return conclude(check, { status: "pass", evidence: evidenceOf(probes) });
  const reason = joined(
    doubtful.flatMap(({ unjudged }) => unjudged ?? []),
    SENTENCES,
  );
  return conclude(check, { status: "unknown", reason, evidence: evidenceOf(doubtful) });
}

function doubtOf({ setting, basis = [], unjudged, certain }: Probe): Bilingual | undefined {
  if (certain) return undefined;
  const names = new Set([setting, ...basis].flatMap(({ unseen }) => unseen));
  return names.size > 0 ? fill(UNSEEN, { names: [...names].join(", ") }) : unjudged;
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** One line a setting, however many agents or accounts inherit it. */
function evidenceOf(probes: Probe[], noteOf?: (probe: Probe) => Bilingual | undefined): Evidence<Bilingual>[] {
  return [...Map.groupBy(probes, ({ setting }) => setting.key).values()].map((alike) => {
    const [probe] = alike as [Probe];
    const { key, file, line, written, variables } = probe.setting;
    const notes = alike.flatMap((each) => noteOf?.(each) ?? []);
    return {
      key,
      value: shown(probe),
      source: variables.length > 0 ? "variable" : written ? "file" : "default",
      variables: variables.length > 0 ? variables : undefined,
      file,
      line,
      note: notes.length > 0 ? joined(notes, SENTENCES) : undefined,
    };
  });
}

function shown({ setting, fallback, secret }: Probe): string {
  const value = setting.written ? setting.value : fallback;
  if (value === undefined) return "—";
  return secret || holdsSecret(setting) ? HIDDEN : hideSecrets(JSON.stringify(value));
}
