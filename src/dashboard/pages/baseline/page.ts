import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/baseline",
  title: { en: "Baseline", zh: "基线" },
  order: 80,
  load: () => import("./baseline.tsx"),
} satisfies PageDescriptor;
