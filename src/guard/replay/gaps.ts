import type { Language } from "#model/language.ts";

/** What the record can lack, so that replay cannot tell a verdict. */
export const GAPS = {
  answer: {
    en: "It depends on something that the guard did not look up at the time: where a target came from, or what lay on the disk.",
    zh: "结果取决于防护当时没有查询的信息：目标的来源，或磁盘上的内容。",
  },
  cut: {
    en: "Its arguments were too long to keep whole, and this policy would read them differently.",
    zh: "它的参数过长，未能完整保存，而这份策略对它们的解读不同。",
  },
  result: {
    en: "It depends on the result of an earlier call, which this policy would have blocked or trusted differently.",
    zh: "结果取决于先前一次调用的返回内容，而这份策略会拦截那次调用，或对其给予不同的信任。",
  },
  policy: {
    en: "The policy that decided it is no longer in the data folder, or this release cannot run it.",
    zh: "当时作出判定的策略已不在数据文件夹中，或当前版本无法运行它。",
  },
  pruned: {
    en: "Earlier records that it may depend on were pruned or lost.",
    zh: "它可能依赖的早期记录已被清理或丢失。",
  },
} satisfies Record<string, Record<Language, string>>;

export type Gap = keyof typeof GAPS;
