#!/usr/bin/env node
import { enableCompileCache } from "node:module";
import { join } from "node:path";

// Beside the code, where only those who could change the code can write. Node does without it if that fails.
enableCompileCache(join(import.meta.dirname, "compiled"));

// The cache serves only what is loaded after it.
const { main } = await import("./main.ts");
await main();
