#!/usr/bin/env node
import { program } from "commander";
import { PRODUCT, VERSION } from "#model/product.ts";
import { loadCommands } from "./load-commands.ts";

program.name(PRODUCT).version(VERSION);
await loadCommands(program, import.meta.glob(["./commands/*.ts", "!**/*.test.ts"]), process.argv[2]);
await program.parseAsync();
