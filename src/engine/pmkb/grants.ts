import type { Scene } from "#engine/scene.ts";
import type { Grant } from "#model/decision.ts";
import type { Entry } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";

export const GRANT_HOURS = 24;
export const GRANT_MS = GRANT_HOURS * 3_600_000;

export interface SavedGrants {
  grants: Grant[];
  /** Grant ids, with the time of their revocation. */
  revoked: Record<string, number>;
}

/** The grants in force, as a fold over the journal. */
export class Grants {
  readonly #grants = new Map<string, Grant>();
  /** Streams are read in any order, so a revocation may arrive before its grant. */
  readonly #revoked = new Map<string, number>();

  apply(entry: Entry): void {
    if (entry.type === "grant") this.#grants.set(entry.body.id, entry.body);
    if (entry.type === "revoke") this.#revoked.set(entry.body.grant_id, entry.at);
  }

  /** A grant from the future, after the clock was set back, would last too long and does not count. */
  inForce(now: number): Grant[] {
    return [...this.#grants.values()].filter(
      ({ id, expires_at }) => !this.#revoked.has(id) && expires_at > now && expires_at - now <= GRANT_MS,
    );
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

  sweep(now: number): void {
    for (const { id, expires_at } of this.#grants.values()) if (expires_at <= now) this.#grants.delete(id);
    for (const [id, at] of this.#revoked) if (at + GRANT_MS <= now && !this.#grants.has(id)) this.#revoked.delete(id);
  }

  save(): SavedGrants {
    return { grants: [...this.#grants.values()], revoked: Object.fromEntries(this.#revoked) };
  }

  restore({ grants, revoked }: SavedGrants): void {
    for (const grant of grants) this.#grants.set(grant.id, grant);
    for (const [id, at] of Object.entries(revoked)) this.#revoked.set(id, at);
  }
}
