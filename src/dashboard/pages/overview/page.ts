import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/",
  title: { en: "Overview", zh: "概览" },
  order: 10,
  load: () => import("./overview.tsx"),
} satisfies PageDescriptor;
