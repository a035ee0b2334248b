/** fast-check's options: a few runs from a fixed seed, unless `npm run fuzz` asks for more. */
export function fuzzOptions(runs: number) {
  return { numRuns: Number(process.env.FUZZ_RUNS ?? runs), seed: Number(process.env.FUZZ_SEED ?? 1) };
}
