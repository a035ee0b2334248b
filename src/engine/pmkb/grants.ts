import type { Scene } from "#engine/scene.ts";
import type { Grant } from "#model/decision.ts";
import type { Entry } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";

export const GRANT_HOURS = 24;

/** The grants in force, as a fold over the journal. */
export class Grants {
  readonly #grants = new Map<string, Grant>();
  /** Streams are read in any order, so a revocation may arrive before its grant. */
  readonly #revoked = new Set<string>();

  apply(entry: Entry): void {
    if (entry.type === "grant" && !this.#revoked.has(entry.body.id)) this.#grants.set(entry.body.id, entry.body);
    if (entry.type === "revoke" && !this.#grants.delete(entry.body.grant_id)) this.#revoked.add(entry.body.grant_id);
  }

  inForce(now: number): Grant[] {
    return [...this.#grants.values()].filter((grant) => grant.expires_at > now);
  }

  covering({ op, target }: Effect, rule: string, { call, now }: Scene): Grant | undefined {
    return this.inForce(now).find(
      (grant) =>
        grant.op === op &&
        grant.target === target &&
        grant.rules.includes(rule) &&
        grant.principal === call.principal.id &&
        grant.agent === call.agent,
    );
  }
}
