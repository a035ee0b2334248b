import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/settings",
  title: { en: "Settings", zh: "设置" },
  load: () => import("./settings.tsx"),
} satisfies PageDescriptor;
