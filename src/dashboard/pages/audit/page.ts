import { onSignOut } from "#dashboard/data/session.ts";
import type { PageDescriptor } from "#dashboard/shell/pages.ts";

export const DATABASE = "openclaw-guard-audit";

// Where storage is refused, there is nothing to delete.
onSignOut(() => Promise.try(() => indexedDB.deleteDatabase(DATABASE)).catch(() => {}));

export default {
  path: "/audit",
  title: { en: "Audit", zh: "审计" },
  order: 70,
  load: () => import("./audit.tsx"),
} satisfies PageDescriptor;
