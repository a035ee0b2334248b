/** Quick work shows none. */
const QUIET_MS = 500;
const EVERY_MS = { terminal: 100, log: 5000 };

/** Runs long work, and shows on standard error how far it is. `report` takes a share from 0 to 1. */
export async function withProgress<T>(
  label: string,
  work: (report: (share: number) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  const every = stderr.isTTY ? EVERY_MS.terminal : EVERY_MS.log;
  let next = performance.now() + Math.max(QUIET_MS, every);
  try {
    return await work((share) => {
      if (performance.now() < next) return;
      next = performance.now() + every;
      stderr.write(`${label}: ${Math.floor(share * 100)}%${stderr.isTTY ? "\r" : "\n"}`);
    });
  } finally {
    if (stderr.isTTY) stderr.clearLine(0);
  }
}
