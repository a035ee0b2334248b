import { Command } from "commander";
import { loadCommands } from "#cli/load-commands.ts";

const policy = new Command("policy").description("write, check and tune policy packs");
await loadCommands(policy, import.meta.glob(["./policy/*.ts", "!**/*.test.ts"]), process.argv[3]);

export default policy;
