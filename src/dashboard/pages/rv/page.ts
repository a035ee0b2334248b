import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/rv",
  title: { en: "RV", zh: "运行时验证" },
  order: 40,
  load: () => import("./rv.tsx"),
} satisfies PageDescriptor;
