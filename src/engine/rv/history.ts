import { Grants, type SavedGrants } from "#engine/pmkb/grants.ts";
import { tasksAskedBy } from "#engine/pmkb/tasks.ts";
import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { isApproval } from "#model/action.ts";
import type { Actor, Call, Installation, Run } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import { maskFor } from "#model/mask.ts";
import type { MonitorScope, RvStatus } from "#model/monitors.ts";
import type { Observe } from "#model/observation.ts";
import type { Fate } from "#model/policy/chain.ts";
import type { Bodies, Entry } from "#model/record.ts";
import type { Effect, Trace } from "#model/trace.ts";
import { dropWhere, renew } from "./bounded.ts";
import { type CompiledChain, candidatesOf } from "./chains.ts";
import {
  addSighting,
  addTurn,
  CONVERSATION_MS,
  type Conversation,
  Conversations,
  noteOwn,
  type SavedConversations,
} from "./conversations.ts";
import { Ledger, type Mark, markLeftBy, type SavedLedger } from "./ledger.ts";
import { advance, type Event } from "./monitors.ts";
import { Overflow, type SavedOverflow } from "./overflow.ts";
import { type SavedScopes, Scopes, type Watch } from "./scopes.ts";
import { statusOf } from "./status.ts";
import { hasTag } from "./tags.ts";
import { chainFinding, NO_CALL } from "./verdicts.ts";

const SWEEP_MS = 60_000;
const MOST_WAITING = 200;
const NO_TASKS: ReadonlySet<string> = new Set();
const NOWHERE = { home: "", workspace: "" };

/** Conditions read facts, never the world. */
const NOTHING_OBSERVED = (() => null) as Observe;

/** A call as the fold needs it. */
interface Deed {
  action_id: string;
  call: Omit<Call, "params">;
  effects: Effect[];
}

/** A call whose card has no answer yet. */
interface Waiting extends Deed {
  /** The effects that it asks about, by index. */
  asked: number[];
  expires_at: number;
}

export interface SavedHistory {
  time: { skew: number; latest: number; swept: number; doubts_until: number };
  installation: Installation;
  grants: SavedGrants;
  conversations: SavedConversations;
  ledger: SavedLedger;
  sessions: SavedScopes;
  principals: SavedScopes;
  waiting: Waiting[];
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
  readonly #scopes = {
    session: new Scopes("session", this.#overflow),
    principal: new Scopes("principal", this.#overflow),
  };
  #waiting = new Map<string, Waiting>();
  /** Its own time is the wall clock's less `skew`, so that a jump of the clock ends no window. */
  #time = { skew: 0, latest: 0, swept: 0, doubts_until: 0 };

  apply(entry: Entry, policy: Policy): void {
    const time = this.#time;
    const at = entry.at - time.skew;
    // Only a guard at work moves time on: it would have recorded a jump first, which other writers need not.
    if (entry.type === "run" || entry.type === "decision") {
      time.latest = Math.max(time.latest, at);
      if (at - time.swept >= SWEEP_MS) this.#sweep(policy, at);
    }

    switch (entry.type) {
      case "decision":
        this.#decided(entry.body, policy, at);
        break;
      case "result":
        // A host that never told how the card ended may still report that the call ran.
        if (entry.body.status !== "not_run") this.#answered(entry.body.action_id, "ran", policy, at);
        break;
      case "resolution": {
        const { action_id, resolution } = entry.body;
        const fate = isApproval(resolution) ? "ran" : resolution === "denied" ? resolution : "unanswered";
        this.#answered(action_id, fate, policy, at);
        break;
      }
      case "run":
        this.#began(entry.body, policy, at);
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
    const { call, policy } = scene;
    const ending = new Set<CompiledChain>();
    for (const { op } of effects) {
      for (const { chain, steps } of candidatesOf(policy)(op)) if (steps[0] === chain.last) ending.add(chain);
    }
    const findings: Finding[] = [];
    if (ending.size === 0) return findings;

    const at = scene.now - this.#time.skew;
    const watches = this.#watchesOf(call, policy, at);
    for (const chain of ending) {
      const [key, watch] = watches[chain.source.scope];
      const monitors = watch.get(chain.id) ?? [];
      const earlier = this.#waitingAt(at)
        .filter((deed) => this.#keyOf(chain.source.scope, deed.call) === key)
        .flatMap((deed) => this.#eventsOf(deed, "ran", policy, at));
      if (monitors.length + earlier.length === 0) continue;
      const finding = chainFinding(chain, monitors, earlier, effects, scene, at);
      if (finding) findings.push(finding);
    }
    return findings;
  }

  status(policy: Policy, now: number): RvStatus {
    const { skew } = this.#time;
    const scopes = { session: this.#scopes.session.save(), principal: this.#scopes.principal.save() };
    return statusOf({ scopes, ledger: this.#ledger.save(), skew }, policy, now);
  }

  /** The key that a session shares with its subagents. */
  conversationKey(actor: Actor): string {
    return this.#conversations.keyOf(actor);
  }

  conversationOf(actor: Actor): Conversation | undefined {
    return this.#conversations.get(this.conversationKey(actor));
  }

  /** What the owner asked for is no licence for a guest in the same chat. */
  tasksOf(actor: Actor): ReadonlySet<string> {
    return (actor.principal.role === "owner" && this.conversationOf(actor)?.tasks) || NO_TASKS;
  }

  isExposed(actor: Actor): boolean {
    return this.#conversations.isExposed(this.conversationKey(actor)) || this.#time.doubts_until > this.#time.latest;
  }

  /** The marks on a resource, on the folders above it and, with `inside`, on what lies within it. */
  marksOn(actor: Actor, resource: string, inside: boolean): Mark[] {
    return this.#ledger.find(this.#holderOf(actor), resource, inside);
  }

  /** The marks that the actor's unanswered calls would leave: they may yet run beside the next one. */
  marksDue(actor: Actor, now: number): Mark[] {
    const at = now - this.#time.skew;
    return this.#waitingAt(at)
      .filter(({ call }) => this.#holderOf(call) === this.#holderOf(actor))
      .flatMap(({ effects, action_id }) => effects.flatMap((effect) => markLeftBy(effect, action_id, at) ?? []));
  }

  save(): SavedHistory {
    return {
      time: { ...this.#time },
      installation: this.installation,
      grants: this.grants.save(),
      conversations: this.#conversations.save(),
      ledger: this.#ledger.save(),
      sessions: this.#scopes.session.save(),
      principals: this.#scopes.principal.save(),
      waiting: [...this.#waiting.values()],
      overflow: this.#overflow.save(),
    };
  }

  restore(saved: SavedHistory): void {
    this.#time = saved.time;
    this.installation = saved.installation;
    this.grants.restore(saved.grants);
    this.#conversations.restore(saved.conversations);
    this.#ledger.restore(saved.ledger);
    this.#scopes.session.restore(saved.sessions);
    this.#scopes.principal.restore(saved.principals);
    this.#waiting = new Map(saved.waiting.map((waiting) => [waiting.action_id, waiting]));
    this.#overflow.restore(saved.overflow);
  }

  #began(run: Run, policy: Policy, at: number): void {
    const { prompt: words, principal, source_session: source, agent } = run;
    const conversation = this.#conversations.open(run, at);
    if (principal.kind === "owner" || principal.kind === "cron") {
      addTurn(conversation, { words, tasks: tasksAskedBy(words, policy), at });
    }
    const sender = source === undefined ? undefined : this.#conversations.keyOf({ session: source, agent });
    const relayed =
      sender !== undefined && sender !== this.conversationKey(run) && this.#conversations.isExposed(sender);
    if (!relayed && principal.kind !== "unknown" && this.#time.doubts_until <= at) return;
    const effects = [{ op: "session.read", target: source ?? run.session, tags: ["untrusted"] }];
    this.#happened(
      { action_id: NO_CALL, call: { ...run, tool: "", call_id: "", place: NOWHERE }, effects },
      "ran",
      policy,
      at,
    );
  }

  #decided({ action_id, call, decision, expires_at = 0 }: Bodies["decision"], policy: Policy, at: number): void {
    const { effects } = decision.trace;
    if (decision.action === "allow") {
      this.#happened({ action_id, call, effects }, "ran", policy, at);
      return;
    }
    const asked = decision.findings.filter(({ standing }) => standing === "decided").map(({ effect }) => effect);
    const { params: _, ...rest } = call;
    const waiting = { action_id, call: rest, effects, asked, expires_at: expires_at - this.#time.skew };
    const crowded = renew(this.#waiting, action_id, waiting, MOST_WAITING);
    // With no room to wait for its answer, the careful guess is that it ran.
    if (crowded) this.#happened(crowded[1], "ran", policy, at);
    if (decision.action === "block") this.#answered(action_id, "blocked", policy, at);
  }

  #answered(action_id: string, fate: Fate, policy: Policy, at: number): void {
    const waiting = this.#waiting.get(action_id);
    if (!waiting) return;
    this.#waiting.delete(action_id);
    const effects = waiting.effects.filter((_, index) => fate === "ran" || waiting.asked.includes(index));
    this.#happened({ ...waiting, effects }, fate, policy, at);
  }

  #tookIn({ action_id, call, effect, secrets, addresses }: Bodies["intake"], policy: Policy, at: number): void {
    const { op, target } = effect;
    if (addresses.length > 0)
      addSighting(this.#conversations.open(call, at), { action_id, from: target, op, addresses });
    if (secrets.length === 0) return;
    for (const fingerprint of secrets) {
      this.#ledger.add(this.#holderOf(call), {
        resource: maskFor(fingerprint),
        taints: ["secret"],
        root: target,
        action_id,
        at,
      });
    }
    // Only the result showed that this was a read of secrets.
    if (effect.data !== "secret") {
      this.#happened(
        { action_id, call, effects: [{ ...effect, data: "secret", carries: undefined }] },
        "ran",
        policy,
        at,
      );
    }
  }

  /** Only a call that ran has moved anything; the monitors hear of the others too. */
  #happened(deed: Deed, fate: Fate, policy: Policy, at: number): void {
    const { action_id, call, effects } = deed;
    const conversation = this.#conversations.open(call, at);
    if (fate === "ran") {
      noteOwn(conversation, effects);
      for (const effect of effects) {
        if (hasTag(effect, "untrusted")) conversation.exposed_at = at;
        if (effect.op === "net.search") conversation.searched = true;
        if (effect.data === "sensitive") conversation.private_at = at;
        const mark = markLeftBy(effect, action_id, at);
        if (mark) this.#ledger.add(this.#holderOf(call), mark);
      }
    }

    const watches = this.#watchesOf(call, policy, at);
    for (const event of this.#eventsOf(deed, fate, policy, at)) {
      for (const candidate of candidatesOf(policy)(event.effect.op)) {
        const { id, source } = candidate.chain;
        const [key, watch] = watches[source.scope];
        const progress = advance(watch.get(id) ?? [], candidate, event);
        if (!progress) continue;
        const ended = source.once && fate === "ran" ? progress.completed.flat() : [];
        watch.set(
          id,
          progress.monitors.filter((monitor) => !ended.includes(monitor)),
        );
        this.#scopes[source.scope].keep(key, watch, policy, at);
      }
    }
  }

  #eventsOf({ action_id, call, effects }: Deed, fate: Fate, policy: Policy, at: number): Event[] {
    const { installation } = this;
    const scene: Scene = {
      call: call as Call,
      policy,
      history: this,
      installation,
      observe: NOTHING_OBSERVED,
      now: at,
    };
    return effects.map((effect) => ({ effect, scene, action_id, fate, at }));
  }

  #waitingAt(at: number): Waiting[] {
    return this.#waiting.size === 0 ? [] : [...this.#waiting.values()].filter(({ expires_at }) => expires_at > at);
  }

  #watchesOf(actor: Actor, policy: Policy, at: number): Record<MonitorScope, [key: string, watch: Watch]> {
    const session = this.#keyOf("session", actor);
    const principal = this.#keyOf("principal", actor);
    return {
      session: [session, this.#scopes.session.get(session, policy, at)],
      principal: [principal, this.#scopes.principal.get(principal, policy, at)],
    };
  }

  /** Each person has their own monitors, even in a shared chat. Subagents share those of their lineage's root. */
  #keyOf(scope: MonitorScope, actor: Actor): string {
    const { id, lineage } = actor.principal;
    return scope === "session" ? `${id} · ${this.conversationKey(actor)}` : `${this.#holderOf(actor)} · ${lineage[0]}`;
  }

  /** Files outlive lineages: what the owner's session staged, the owner's scheduled job can send. */
  #holderOf(actor: Actor): string {
    const agent = (actor.parent_session && this.conversationOf(actor)?.agent) || actor.agent;
    return `${actor.principal.id} · ${agent}`;
  }

  #sweep(policy: Policy, at: number): void {
    this.#time.swept = at;
    this.#overflow.sweep(at);
    this.#conversations.sweep(at);
    this.#ledger.sweep(at);
    this.#scopes.session.sweep(policy, at);
    this.#scopes.principal.sweep(policy, at);
    dropWhere(this.#waiting, ({ expires_at }) => expires_at + CONVERSATION_MS <= at);
    this.grants.sweep(at + this.#time.skew);
  }
}
