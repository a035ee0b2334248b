/// <reference types="vitest/config" />
import { defineConfig } from "vite";
import { yamlAsJson } from "./scripts/yaml-as-json.ts";

export default defineConfig({
  plugins: [yamlAsJson],
  define: { BUILD_ID: JSON.stringify(crypto.randomUUID()) },
  build: { outDir: "dist/dashboard", target: "esnext", modulePreload: { polyfill: false } },
  worker: { format: "es" },
  test: { include: ["src/**/*.test.ts"], testTimeout: 60_000 },
});
