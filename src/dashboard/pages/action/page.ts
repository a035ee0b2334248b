import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/actions/:id",
  title: { en: "Why", zh: "判定原因" },
  load: () => import("./action.tsx"),
} satisfies PageDescriptor;
