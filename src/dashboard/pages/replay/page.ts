import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export default {
  path: "/replay",
  title: { en: "Replay", zh: "回放" },
  order: 60,
  load: () => import("./replay.tsx"),
} satisfies PageDescriptor;
