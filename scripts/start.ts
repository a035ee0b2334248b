import { pathToFileURL } from "node:url";
import { SELF } from "#cli/self.ts";
import { findOpenClaw } from "#openclaw/find.ts";

const found = await findOpenClaw();
if (!found) console.log("OpenClaw was not found on this machine, so here is the demo.\n");
process.argv.splice(1, 1, SELF.cli, found ? "run" : "demo");
await import(pathToFileURL(SELF.cli).href);
