// Times the reading of commands and code into effects, beside parsing the same command and doing nothing with it.
import { parse } from "unbash";
import { runnerImport } from "vite";
import { yamlAsJson } from "../scripts/yaml-as-json.ts";
import { median } from "./support/percentile.ts";

const load = async <T>(path: string): Promise<T> => (await runnerImport<T>(path, { plugins: [yamlAsJson] })).module;
const { effectsOf } = await load<typeof import("#engine/semantics/tools.ts")>("./src/engine/semantics/tools.ts");
const { assemblePolicy } = await load<typeof import("#guard/policy/assemble.ts")>("./src/guard/policy/assemble.ts");
const { SAMPLE_STAGE } = await load<typeof import("#guard/rehearsal.ts")>("./src/guard/rehearsal.ts");

const quick = process.argv.includes("--quick");
const policy = assemblePolicy();
const python = (lines: number): string =>
  `python3 - <<'E'\nimport os\n${"total = sum(len(row) for row in rows) + int(os.path.join(a, f'{b}/c'))\n".repeat(lines)}E`;

const COMMANDS: Record<string, (serial: number) => string> = {
  "one program": (serial) => `cat src/file${serial}.ts`,
  "a pipeline": (serial) => `cd web && grep -rn name${serial} src | sort | head -20 > out.txt`,
  "100 commands": (serial) => `echo ${serial} && git status\n`.repeat(50),
  "1,000 commands": (serial) => `echo ${serial} && git status\n`.repeat(500),
  "100 lines of Python": () => python(100),
  "1,000 lines of Python": () => python(1000),
};

function medianMicros(command: (serial: number) => string, read: (text: string) => unknown): number {
  const rounds = Math.ceil((quick ? 20_000 : 400_000) / command(0).length) + 2;
  const times = Array.from({ length: rounds }, (_, serial) => {
    const text = command(serial);
    const started = performance.now();
    read(text);
    return performance.now() - started;
  });
  return 1000 * median(times);
}

function analyse(command: string): unknown {
  const call = { tool: "exec", params: { command }, place: SAMPLE_STAGE.place };
  const scene = { call, policy, installation: SAMPLE_STAGE.installation, observe: () => null };
  return effectsOf(scene as unknown as Parameters<typeof effectsOf>[0]);
}

console.table(
  Object.entries(COMMANDS).map(([input, command]) => {
    const [parsing = 0, reading = 0] = [parse, analyse].map((read) => medianMicros(command, read));
    return {
      input,
      "parse µs": +parsing.toFixed(1),
      "effects µs": +reading.toFixed(1),
      ratio: +(reading / parsing).toFixed(1),
    };
  }),
);
