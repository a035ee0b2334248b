import { randomInt } from "node:crypto";
import { startVitest } from "vitest/node";

process.env.FUZZ_TIMES ??= "100";
process.env.FUZZ_SEED ??= String(randomInt(2 ** 31));
console.log(`To repeat this run: FUZZ_SEED=${process.env.FUZZ_SEED} FUZZ_TIMES=${process.env.FUZZ_TIMES} npm run fuzz`);

const filters = process.argv.length > 2 ? process.argv.slice(2) : [".fuzz.test.ts"];
await startVitest(filters, { run: true, project: "unit", testTimeout: 3_600_000 });
