import { hash } from "node:crypto";
import type { Plugin } from "vite";
import { PRODUCT, VERSION } from "#model/product.ts";

const DESCRIPTION = "Judges every tool call before it runs, and keeps a tamper-evident record.";

const FILES = {
  "package.json": {
    name: PRODUCT,
    version: VERSION,
    description: DESCRIPTION,
    license: "Apache-2.0",
    type: "module",
    openclaw: { extensions: ["./index.js"] },
  },
  "openclaw.plugin.json": {
    id: PRODUCT,
    name: "OpenClaw Guard",
    version: VERSION,
    description: DESCRIPTION,
    activation: { onStartup: true },
    // Other keys pass, because a gateway refuses to start when this schema refuses its config.
    configSchema: {
      type: "object",
      properties: { dataFolder: { type: "string", description: "Where the guard keeps its record and policy packs." } },
    },
  },
};

/** Makes the bundle a package that OpenClaw can install. */
export const pluginPackage: Plugin = {
  name: "plugin-package",
  generateBundle(): void {
    for (const [fileName, content] of Object.entries(FILES)) {
      this.emitFile({ type: "asset", fileName, source: `${JSON.stringify(content, null, 2)}\n` });
    }
  },
};

/** Replaces `BUILD_ID` with a hash of the code, so that building the same source again is no upgrade. */
export const buildId: Plugin = {
  name: "build-id",
  renderChunk: (code) => code.replaceAll(/\bBUILD_ID\b/g, JSON.stringify(hash("sha256", code).slice(0, 16))),
};
