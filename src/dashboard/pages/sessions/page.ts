import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/sessions",
  title: { en: "Sessions", zh: "会话" },
  order: 30,
  load: () => import("./sessions.tsx"),
} satisfies PageDescriptor;
