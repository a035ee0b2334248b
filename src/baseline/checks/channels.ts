import { createContext, Script } from "node:vm";
import { remove, removeWildcards, set } from "#baseline/changes.ts";
import type { ConfigCheck, Probe, Setup } from "#baseline/check.ts";
import { byDestination, nameOf } from "#baseline/exposure.ts";
import { fill, joined } from "#baseline/phrases.ts";
import type { Change } from "#model/scan.ts";
import type { Entrance } from "#openclaw/config/entrances.ts";
import type { Reach } from "#openclaw/config/reach.ts";
import type { Setting } from "#openclaw/config/setting.ts";

const ORDINARY_TALK = [
  "ok",
  "hi all",
  "Thanks, see you tomorrow!",
  "what time is the meeting?",
  "I think that is a good idea, can you do it",
  "好的",
  "我们明天几点开会？",
  "谢谢，这个是你的吗",
];
const MATCH_TALK = new Script("talk.filter((line) => pattern.test(line)).length");

/** A pattern that backtracks for too long is stopped, and OpenClaw would not use it either. */
function matchesTalk(source: string): boolean {
  try {
    const context = createContext({ talk: ORDINARY_TALK, pattern: new RegExp(source, "i") });
    return MATCH_TALK.runInContext(context, { timeout: 250 }) > 0;
  } catch {
    return false;
  }
}

function ofKind({ entrances }: Setup, kind: Entrance["kind"]): Entrance[] {
  const mayAdmit = ({ policy, policyName, shut }: Entrance): boolean =>
    policy.unseen.length > 0 || (policyName !== "disabled" && !shut);
  return entrances.filter((entrance) => entrance.kind === kind && mayAdmit(entrance));
}

function admittedGroups(setup: Setup): Entrance[] {
  return ofKind(setup, "group").filter(({ audience }) => audience !== "nobody");
}

function closeDirect({ senders, policy, policyName, people }: Entrance): Change[] {
  const list = senders.kind === "array" ? removeWildcards(senders) : [set(senders, people)];
  const stays = !policy.written || policyName === "pairing" || (policyName === "allowlist" && people.length > 0);
  return stays ? list : [...list, set(policy, people.length > 0 ? "allowlist" : "pairing")];
}

/** Keeps the groups for the people who are named already. With nobody to name, groups are switched off. */
function closeGroup(entrance: Entrance, { entrances }: Setup): Change[] {
  const { account, policy, policyName, senders, entries, people } = entrance;
  const direct = entrances.find((other) => other.account === account && other.kind === "direct");
  const named = people.length > 0 ? people : (direct?.people ?? []);
  if (named.length === 0) return [set(account.own("groupPolicy"), "disabled")];

  const changes = policyName === "open" ? [set(policy, "allowlist")] : [];
  const borrowed = senders.key === direct?.senders.key;
  if (people.length > 0 && entries.length === people.length) return changes;
  if (people.length > 0 && entries.includes("*") && !borrowed) return [...changes, ...removeWildcards(senders)];
  // A list for `*` would admit every room, where the policy alone shuts those that are not listed.
  if (policyName === "open" && !senders.written && senders.path.includes("*")) return changes;
  return [...changes, set(borrowed ? account.own("groupAllowFrom") : senders, named)];
}

function sharedSession(reaches: Reach[]): Probe {
  const [{ scope, agent }] = reaches as [Reach];
  const people = new Set(reaches.flatMap(({ peer, entrance }) => (peer ? [peer] : entrance.people)));
  const unbounded =
    reaches.some(({ peer, entrance }) => !peer && entrance.audience !== "listed") ||
    people.values().some((person) => person.startsWith("accessGroup:"));
  const ways = joined(reaches.map(({ entrance }) => nameOf(entrance)));
  const note = {
    en: "All senders of {ways} share agent {agent}'s main session.",
    zh: "{ways}的所有发送者共用智能体 {agent} 的主会话。",
  };
  const risky = unbounded || people.size > 1;
  return {
    setting: scope,
    fallback: "main",
    risky,
    basis: reaches.flatMap(({ entrance }) => (risky ? [entrance.policy] : [entrance.policy, entrance.senders])),
    severity: reaches.some(({ strangers }) => strangers) ? "high" : "medium",
    note: fill(note, { ways, agent: agent.id }),
    changes: reaches.map((reach) => set(reach.scope, "per-channel-peer")),
  };
}

function mentionPatterns({ root, agents }: Setup): Setting[] {
  const holders = [root.at("messages"), ...agents.map(({ entry }) => entry)];
  return holders.flatMap((holder) => holder.at("groupChat", "mentionPatterns").children);
}

export const CHANNEL_CHECKS: ConfigCheck[] = [
  {
    id: "dm-anyone",
    category: "channels",
    severity: "high",
    step: 1,
    probes: (setup) =>
      ofKind(setup, "direct").map((entrance) => {
        const risky = entrance.audience === "anyone";
        const wildcard = entrance.senders.children.find(({ text }) => text?.trim() === "*");
        return {
          setting: (risky && wildcard) || entrance.senders,
          fallback: entrance.entries,
          risky,
          basis: risky ? [entrance.policy] : [],
          ...byDestination(setup, entrance),
          changes: closeDirect(entrance),
        };
      }),
  },
  {
    id: "dm-shared-session",
    category: "channels",
    severity: "medium",
    step: 1,
    probes: ({ reaches }) => {
      const direct = reaches.filter(({ entrance }) => entrance.kind === "direct");
      const shared = Map.groupBy(
        direct.filter(({ mainSession }) => mainSession),
        ({ agent }) => agent.id,
      );
      const apart = direct.filter(({ mainSession }) => !mainSession);
      return [...shared.values().map(sharedSession), ...apart.map(({ scope }) => ({ setting: scope, risky: false }))];
    },
  },
  {
    id: "group-any-member",
    category: "channels",
    severity: "high",
    step: 1,
    probes: (setup) =>
      ofKind(setup, "group").map((entrance) => {
        const open = entrance.policyName === "open" && !entrance.filtered;
        return {
          setting: open ? entrance.policy : entrance.senders,
          fallback: [],
          risky: entrance.audience === "anyone" || entrance.audience === "members",
          basis: [entrance.policy],
          ...byDestination(setup, entrance),
          changes: closeGroup(entrance, setup),
        };
      }),
  },
  {
    id: "group-no-mention",
    category: "channels",
    severity: "medium",
    step: 1,
    probes: (setup) =>
      admittedGroups(setup).flatMap(({ mention, ...entrance }) =>
        mention
          ? {
              setting: mention.setting,
              fallback: mention.required,
              risky: !mention.required,
              basis: mention.required ? [] : [entrance.policy],
              severity: entrance.audience === "listed" ? "low" : "medium",
              note: fill(
                { en: "In {way}, no mention is needed.", zh: "在 {way} 中无需提及即可触发。" },
                { way: nameOf(entrance) },
              ),
              changes: [set(mention.setting, true)],
            }
          : [],
      ),
  },
  {
    id: "mention-pattern-broad",
    category: "channels",
    severity: "medium",
    step: 1,
    probes: (setup) =>
      mentionPatterns(setup).map((pattern) => ({
        setting: pattern,
        risky: matchesTalk(pattern.text ?? ""),
        severity: admittedGroups(setup).length > 0 ? "medium" : "low",
        changes: [remove(pattern)],
      })),
  },
  {
    id: "group-replies-automatic",
    category: "channels",
    severity: "low",
    probes: (setup) => {
      const own = setup.root.at("messages", "groupChat", "visibleReplies");
      const setting = own.or(setup.root.at("messages", "visibleReplies"), own);
      const groups = admittedGroups(setup);
      if (groups.length === 0) return [];
      const risky = setting.text !== "message_tool" && setting.value !== false;
      const basis = risky ? groups.map(({ policy }) => policy) : [];
      return [{ setting, fallback: "automatic", risky, basis, changes: [set(own, "message_tool")] }];
    },
  },
];
