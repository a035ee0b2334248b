import type { Policy } from "#engine/policy.ts";
import { describeInstallation } from "#guard/installation.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Installation } from "#model/call.ts";
import type { JournalRecord } from "#model/record.ts";

/** What a record's writer was working with. */
export interface Then {
  installation: Installation;
  /** Absent when it was not kept. */
  policy: Policy | undefined;
}

/** Follows each stream's installation and policy through the journal. */
export class Streams {
  /** False once records turn out to have been pruned or lost. */
  isWhole = true;
  readonly #store: PolicyStore;
  readonly #streams = new Map<string, { installation: Installation; fingerprint: string }>();
  readonly #notKept = new Set<string>();
  /** For a stream whose start was pruned. */
  #lastInstallation: Installation;

  constructor(store: PolicyStore) {
    this.#store = store;
    this.#lastInstallation = describeInstallation(store.folder);
  }

  follow({ stream: name, seq, type, body }: JournalRecord): Then {
    if (type === "gap" || type === "prune" || (seq > 1 && !this.#streams.has(name))) this.isWhole = false;
    const stream = this.#streams.getOrInsert(name, { installation: this.#lastInstallation, fingerprint: "" });
    if (type === "start") this.#lastInstallation = stream.installation = body.installation;
    if (type === "policy") stream.fingerprint = body.fingerprint;
    if (type === "decision") stream.fingerprint = body.decision.policy_decision.policy_version;

    const { installation, fingerprint } = stream;
    const policy = this.#notKept.has(fingerprint) ? undefined : this.#store.byFingerprint(fingerprint);
    if (!policy) this.#notKept.add(fingerprint);
    return { installation, policy };
  }
}
