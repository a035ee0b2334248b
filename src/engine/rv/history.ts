import { Grants, type SavedGrants } from "#engine/pmkb/grants.ts";
import { tasksAskedBy } from "#engine/pmkb/tasks.ts";
import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { isApproval } from "#model/action.ts";
import type { Actor, Call, Installation, Run } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import { maskFor } from "#model/mask.ts";
import type { RvStatus } from "#model/monitors.ts";
import type { Observe } from "#model/observation.ts";
import type { Fate } from "#model/policy/chain.ts";
import type { Bodies, Entry } from "#model/record.ts";
import type { Trace } from "#model/trace.ts";
import { addSighting, addTurn, CONVERSATION_MS, type Conversation, noteEffects } from "./conversation.ts";
import { Conversations, type SavedConversations } from "./conversations.ts";
import { Ledger, type Mark, markLeftBy, type SavedLedger } from "./ledger.ts";
import { Overflow, type SavedOverflow } from "./overflow.ts";
import { statusOf } from "./status.ts";
import { NO_CALL } from "./verdicts.ts";
import { type Asked, askedOf, type Deed, deedOf, Waiting } from "./waiting.ts";
import { type SavedWatcher, Watcher } from "./watcher.ts";

const SWEEP_MS = 60_000;
const NO_TASKS: ReadonlySet<string> = new Set();
/** Conditions read facts, never the world. */
const NOTHING_OBSERVED = (() => null) as Observe;

export interface SavedHistory {
  /** The history's own time is the wall clock's less `skew`, so that a jump of the clock ends no window. */
  time: { skew: number; latest: number; swept: number; doubts_until: number };
  installation: Installation;
  grants: SavedGrants;
  conversations: SavedConversations;
  ledger: SavedLedger;
  monitors: SavedWatcher;
  waiting: Asked[];
  overflow: SavedOverflow;
}

/** What the engine remembers. It is a fold over journal records, so it can always be rebuilt. */
export class History {
  readonly grants = new Grants();
  /** As the last `start` record gave it. */
  installation: Installation = { state_dir: "", data_folder: "", protected_paths: [], protected_ports: [], owners: [] };
  readonly #overflow = new Overflow();
  readonly #conversations = new Conversations(this.#overflow);
  readonly #ledger = new Ledger(this.#overflow);
  readonly #watcher = new Watcher(this.#conversations, this.#overflow);
  readonly #waiting = new Waiting();
  #time: SavedHistory["time"] = { skew: 0, latest: 0, swept: 0, doubts_until: 0 };

  apply(entry: Entry, policy: Policy): void {
    const time = this.#time;
    const at = entry.at - time.skew;
    switch (entry.type) {
      case "run":
        this.#passTime(policy, at);
        this.#began(entry.body, policy, at);
        break;
      case "decision":
        this.#passTime(policy, at);
        this.#decided(entry.body, policy, at);
        break;
      case "resolution": {
        const { action_id, resolution } = entry.body;
        const fate = isApproval(resolution) ? "ran" : resolution === "denied" ? resolution : "unanswered";
        this.#answered(action_id, fate, policy, at);
        break;
      }
      case "result":
        // A host that never told how the card ended may still report that the call ran.
        if (entry.body.status !== "not_run") this.#answered(entry.body.action_id, "ran", policy, at);
        break;
      case "intake":
        this.#tookIn(entry.body, policy, at);
        break;
      case "start":
        this.installation = entry.body.installation;
        break;
      case "clock":
        // Time goes on from the last call, so two guards that both record one jump do no harm.
        if (time.latest > 0) time.skew = entry.at - time.latest;
        break;
      case "gap":
      case "recovery":
        if (entry.type === "gap" || !entry.body.complete) time.doubts_until = at + CONVERSATION_MS;
        break;
      default:
        this.grants.apply(entry);
    }
  }

  /** The chains that the call would complete. It changes nothing. */
  check({ effects }: Trace, scene: Scene): Finding[] {
    const at = scene.now - this.#time.skew;
    return this.#watcher.check(effects, this.#waiting.at(at), scene, at);
  }

  status(policy: Policy, now: number): RvStatus {
    return statusOf({ scopes: this.#watcher.save(), ledger: this.#ledger.save(), skew: this.#time.skew }, policy, now);
  }

  /** The key that a session shares with its subagents. */
  conversationKey(actor: Actor): string {
    return this.#conversations.keyOf(actor);
  }

  conversationOf(actor: Actor): Conversation | undefined {
    return this.#conversations.get(actor);
  }

  /** What the owner asked for is no licence for a guest in the same chat. */
  tasksOf(actor: Actor): ReadonlySet<string> {
    return (actor.principal.role === "owner" && this.conversationOf(actor)?.tasks) || NO_TASKS;
  }

  /** While records are missing, any session may have been. */
  isExposed(actor: Actor): boolean {
    return this.#conversations.isExposed(this.conversationKey(actor)) || this.#time.doubts_until > this.#time.latest;
  }

  /** The marks on a resource, on the folders above it and, with `inside`, on what lies within it. */
  marksOn(actor: Actor, resource: string, inside: boolean): Mark[] {
    return this.#ledger.find(this.#conversations.holderOf(actor), resource, inside);
  }

  /** The marks that the actor's waiting calls would leave. */
  marksDue(actor: Actor, now: number): Mark[] {
    const at = now - this.#time.skew;
    const waiting = this.#waiting.at(at);
    if (waiting.length === 0) return [];
    return waiting
      .filter(({ call }) => this.#conversations.holderOf(call) === this.#conversations.holderOf(actor))
      .flatMap(({ effects, action_id }) => effects.flatMap((effect) => markLeftBy(effect, action_id, at) ?? []));
  }

  save(): SavedHistory {
    return {
      time: { ...this.#time },
      installation: this.installation,
      grants: this.grants.save(),
      conversations: this.#conversations.save(),
      ledger: this.#ledger.save(),
      monitors: this.#watcher.save(),
      waiting: this.#waiting.save(),
      overflow: this.#overflow.save(),
    };
  }

  restore(saved: SavedHistory): void {
    this.#time = { ...saved.time };
    this.installation = saved.installation;
    this.grants.restore(saved.grants);
    this.#conversations.restore(saved.conversations);
    this.#ledger.restore(saved.ledger);
    this.#watcher.restore(saved.monitors);
    this.#waiting.restore(saved.waiting);
    this.#overflow.restore(saved.overflow);
  }

  /** A message from an exposed session, or from nobody known, brings content from outside as a fetch does. */
  #began(run: Run, policy: Policy, at: number): void {
    const { prompt: words, source_session: source, ...actor } = run;
    const { kind } = actor.principal;
    const conversation = this.#conversations.open(actor, at);
    if (kind === "owner" || kind === "cron") addTurn(conversation, { words, tasks: tasksAskedBy(words, policy), at });

    const own = this.conversationKey(actor);
    const sender = source === undefined ? own : this.#conversations.keyOf({ session: source, agent: actor.agent });
    const isRelayed = sender !== own && this.#conversations.isExposed(sender);
    if (!isRelayed && kind !== "unknown" && this.#time.doubts_until <= at) return;
    const call = { ...actor, tool: "", call_id: "", place: { home: "", workspace: "" } };
    const effects = [{ op: "session.read", target: source ?? actor.session, tags: ["untrusted"] }];
    this.#happened({ action_id: NO_CALL, call, effects }, "ran", policy, at);
  }

  #decided(body: Bodies["decision"], policy: Policy, at: number): void {
    const { action_id, call, decision, expires_at = 0 } = body;
    if (decision.action === "allow") {
      this.#happened({ action_id, call, effects: decision.trace.effects }, "ran", policy, at);
    } else if (decision.action === "block") {
      this.#happened(deedOf(askedOf(body, at), "blocked"), "blocked", policy, at);
    } else {
      const crowded = this.#waiting.add(askedOf(body, expires_at - this.#time.skew));
      // With no room to wait for its answer, the careful guess is that it ran.
      if (crowded) this.#happened(crowded, "ran", policy, at);
    }
  }

  #answered(action_id: string, fate: Fate, policy: Policy, at: number): void {
    const asked = this.#waiting.take(action_id);
    if (asked) this.#happened(deedOf(asked, fate), fate, policy, at);
  }

  #tookIn({ action_id, call, effect, secrets, addresses }: Bodies["intake"], policy: Policy, at: number): void {
    const { op, target: from } = effect;
    if (addresses.length > 0) addSighting(this.#conversations.open(call, at), { action_id, from, op, addresses });
    for (const fingerprint of secrets) {
      const mark: Mark = { resource: maskFor(fingerprint), taints: ["secret"], root: from, action_id, at };
      this.#ledger.add(this.#conversations.holderOf(call), mark);
    }
    if (secrets.length === 0 || effect.data === "secret") return;
    // Only the result showed that this was a read of secrets.
    this.#happened({ action_id, call, effects: [{ op, target: from, data: "secret" }] }, "ran", policy, at);
  }

  /** Only a call that ran has moved anything; the monitors hear of the others too. */
  #happened(deed: Deed, fate: Fate, policy: Policy, at: number): void {
    const { action_id, call, effects } = deed;
    const conversation = this.#conversations.open(call, at);
    if (fate === "ran") {
      noteEffects(conversation, effects, at);
      for (const effect of effects) {
        const mark = markLeftBy(effect, action_id, at);
        if (mark) this.#ledger.add(this.#conversations.holderOf(call), mark);
        if (effect.op === "git.push") this.#ledger.notePush(this.#conversations.holderOf(call));
      }
    }
    const { installation } = this;
    const scene = { call: call as Call, policy, history: this, installation, observe: NOTHING_OBSERVED, now: at };
    this.#watcher.hear(deed, fate, scene, at);
  }

  /** Only a guard at work moves time on: it records a jump of the clock first, which other writers need not. */
  #passTime(policy: Policy, at: number): void {
    const time = this.#time;
    time.latest = Math.max(time.latest, at);
    if (at - time.swept < SWEEP_MS) return;
    time.swept = at;
    for (const part of [this.#overflow, this.#conversations, this.#ledger, this.#waiting]) part.sweep(at);
    this.#watcher.sweep(policy, at);
    this.grants.sweep(at + time.skew);
  }
}
