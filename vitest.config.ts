import { defineConfig } from "vitest/config";
import { yamlAsJson } from "./scripts/yaml-as-json.ts";

const REAL_OPENCLAW = "src/**/*.openclaw.test.ts";

export default defineConfig({
  plugins: [yamlAsJson],
  define: { BUILD_ID: JSON.stringify("test") },
  test: {
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["{src,scripts}/**/*.test.ts"], exclude: [REAL_OPENCLAW], testTimeout: 60_000 },
      },
      {
        extends: true,
        test: {
          name: "openclaw",
          include: [REAL_OPENCLAW],
          globalSetup: "scripts/provide-openclaw.ts",
          // A gateway takes two cores and 2 GB.
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 60_000, interval: 250 } },
        },
      },
    ],
  },
});
