import { defineConfig } from "vite";

export default defineConfig({
  build: { outDir: "dist/dashboard", target: "esnext", modulePreload: { polyfill: false } },
  worker: { format: "es" },
});
