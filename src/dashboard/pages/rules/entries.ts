import type { RuleBook } from "#model/api.ts";
import type { Grant, Verdict } from "#model/decision.ts";
import { LANGUAGES, type Phrase, say } from "#model/language.ts";
import type { Chain } from "#model/policy/chain.ts";
import type { Exception, Operation, Relation, Rule, Task } from "#model/policy/rule.ts";

interface Definitions {
  rules: Rule;
  chains: Chain;
  relations: Relation;
  traces: Task;
  operations: Operation;
  exceptions: Exception;
  grants: Grant;
}

export type Kind = keyof Definitions;

/** Any entry of the knowledge base, as one row. */
export type Entry = {
  [K in Kind]: {
    kind: K;
    definition: Definitions[K];
    id: string;
    says: Phrase;
    verdict?: Verdict;
    source?: string;
    hits: number;
    /** Everything that a search may find, in lower case. */
    text: string;
  };
}[Kind];

export const KINDS: Record<Kind, { word: Phrase; meaning: Phrase }> = {
  rules: {
    word: { en: "Rules", zh: "规则" },
    meaning: { en: "A rule gives a verdict on one effect of a call.", zh: "规则对调用的单个效果作出判定。" },
  },
  chains: {
    word: { en: "Chains", zh: "行为链" },
    meaning: {
      en: "A chain gives a verdict on steps that span several calls.",
      zh: "行为链对跨越多次调用的步骤作出判定。",
    },
  },
  relations: {
    word: { en: "Relations", zh: "组合关系" },
    meaning: {
      en: "A relation names effects that are worse together in one call.",
      zh: "组合关系指同一调用中叠加后更危险的效果。",
    },
  },
  traces: {
    word: { en: "Traces", zh: "任务轨迹" },
    meaning: { en: "A trace lists the least that a kind of task needs.", zh: "任务轨迹列出某类任务所需的最小权限。" },
  },
  operations: {
    word: { en: "Operations", zh: "操作类型" },
    meaning: {
      en: "Operations are the words in which every call is described.",
      zh: "操作类型是描述每次调用的基本词汇。",
    },
  },
  exceptions: {
    word: { en: "Exceptions", zh: "例外" },
    meaning: { en: "An exception in one of your packs lifts an ordinary ask.", zh: "策略包中的例外可免除普通询问。" },
  },
  grants: {
    word: { en: "Grants", zh: "授权" },
    meaning: {
      en: "A grant is made by “allow always” on OpenClaw's card.",
      zh: "在 OpenClaw 卡片上选择“始终允许”即产生授权。",
    },
  },
};

/** The values of a definition, without the names of its fields, which every entry shares. */
function valuesOf(value: unknown): string {
  return value && typeof value === "object" ? Object.values(value).map(valuesOf).join("\n") : String(value);
}

/** Every entry, those that decided most first. */
export function entriesOf({ knowledge, grants, hits }: RuleBook): Entry[] {
  const entry = <K extends Kind>(
    kind: K,
    definition: Definitions[K],
    id: string,
    says: Phrase,
    verdict?: Verdict,
  ): Entry => {
    const source = knowledge.sources[id];
    const text = valuesOf([
      id,
      definition,
      source ?? "",
      LANGUAGES.map((language) => say(says, language)),
    ]).toLowerCase();
    return { kind, definition, id, says, verdict, source, hits: hits[id] ?? 0, text } as Entry;
  };
  return [
    ...knowledge.rules.map((it) => entry("rules", it, it.id, it.reason, it.effect)),
    ...knowledge.chains.map((it) => entry("chains", it, it.id, it.title ?? it.reason, it.effect)),
    ...knowledge.relations.map((it) => entry("relations", it, it.id, it.reason, it.effect)),
    ...knowledge.traces.map((it) => entry("traces", it, it.id, it.title)),
    ...Object.entries(knowledge.operations).map(([id, it]) => entry("operations", it, id, it.says)),
    ...knowledge.exceptions.map((it) => entry("exceptions", it, it.id, it.rationale ?? it.id, "allow")),
    ...grants.map((it) => entry("grants", it, it.id, `${it.op} ${it.target}`, "allow")),
  ].sort((a, b) => b.hits - a.hits);
}

export function search(entries: Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/);
  return entries.filter(({ text }) => words.every((word) => text.includes(word)));
}
