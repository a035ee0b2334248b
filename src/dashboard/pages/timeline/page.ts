import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/sessions/:key",
  title: { en: "Timeline", zh: "时间线" },
  load: () => import("./timeline.tsx"),
} satisfies PageDescriptor;
