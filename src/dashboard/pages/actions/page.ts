import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/actions",
  title: { en: "Actions", zh: "操作" },
  order: 20,
  load: () => import("./actions.tsx"),
} satisfies PageDescriptor;
