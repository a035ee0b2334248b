import type { Bilingual, Category, Change, Check, SecretChange, Severity } from "#model/scan.ts";
import type { Layout } from "#openclaw/config/reach.ts";
import type { Config } from "#openclaw/config/read.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import wording from "./wording.yaml";

/** What config checks look at. */
export interface Setup extends Layout {
  config: Config;
  root: Setting;
}

/** One look at one setting, for one agent, account or group. */
export interface Probe {
  setting: Setting;
  /** The value that applies when `setting` is not written. */
  fallback?: unknown;
  /** Its value is a secret, whatever it looks like. */
  secret?: boolean;
  risky: boolean;
  /** Other settings that `risky` rests on. An unseen variable in any of them makes the probe unknown. */
  basis?: Setting[];
  /** `risky` holds whatever the variables are. */
  certain?: boolean;
  /** Why it cannot be judged, if not for such a variable. */
  unjudged?: Bilingual;
  /** Replaces the check's own. */
  severity?: Severity;
  /** What the risk means in this set-up. */
  note?: Bilingual;
  changes?: Change[];
  secrets?: SecretChange[];
}

export interface Heading {
  id: string;
  category: Category;
  severity: Severity;
  /** Of the hardening ladder. */
  step?: number;
}

export interface ConfigCheck extends Heading {
  probes(setup: Setup): Probe[];
}

/** An entry of `wording.yaml`. `risk` is the title of a check that failed, and `safe` that of any other. */
type Wording = Record<"risk" | "safe" | "why" | "advice", Bilingual> & Partial<Record<"needs" | "breaks", Bilingual>>;

export type Outcome = Pick<Check<Bilingual>, "status"> &
  Partial<Pick<Check<Bilingual>, "severity" | "evidence">> & {
    /** Why it is unknown or skipped. */
    reason?: Bilingual;
    steps?: Bilingual[];
    changes?: Change[];
    secrets?: SecretChange[];
  };

/** Puts a check's outcome into words. */
export function conclude({ id, category, step, severity }: Heading, outcome: Outcome): Check<Bilingual> {
  const { risk, safe, why, advice, needs, breaks } = (wording as Record<string, Wording>)[id] as Wording;
  const { status, evidence = [], steps = [], changes = [], secrets = [] } = outcome;
  const failed = status === "fail";
  return {
    check_id: id,
    category,
    title: failed ? risk : safe,
    status,
    severity: outcome.severity ?? severity,
    description: outcome.reason ?? why,
    recommendation: advice,
    evidence,
    step,
    fix: failed ? { steps, secrets, changes, needs, breaks } : undefined,
  };
}
