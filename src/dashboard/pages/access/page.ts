import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/access",
  title: { en: "Access", zh: "访问" },
  order: 90,
  load: () => import("./access.tsx"),
} satisfies PageDescriptor;
