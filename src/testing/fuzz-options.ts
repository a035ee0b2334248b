/** fast-check's options: a few runs from a fixed seed, unless `npm run fuzz` asks for many times more. */
export function fuzzOptions(runs: number) {
  return { numRuns: runs * Number(process.env.FUZZ_TIMES ?? 1), seed: Number(process.env.FUZZ_SEED ?? 1) };
}
