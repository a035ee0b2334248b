import { rmSync } from "node:fs";
import { buildSite } from "./site/build-site.ts";

const OUT = "site";

rmSync(OUT, { recursive: true, force: true });
const dead = buildSite(".", OUT);
for (const link of dead) console.error(`Dead link in ${link}`);
if (dead.length > 0) process.exitCode = 1;
else console.log(`The manual is in ${OUT}/index.html`);
