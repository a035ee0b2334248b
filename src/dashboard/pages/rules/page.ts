import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/rules",
  title: { en: "Rules", zh: "规则" },
  order: 50,
  load: () => import("./rules.tsx"),
} satisfies PageDescriptor;
