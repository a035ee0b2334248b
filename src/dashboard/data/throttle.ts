/** Runs `task` at once after a quiet spell. Calls within `ms` of a run share one more, at the end of that time. */
export function throttled(ms: number, task: () => unknown): () => void {
  let isResting = false;
  let isWanted = false;
  const run = (): void => {
    isWanted = isResting;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (isWanted) run();
    }, ms);
    task();
  };
  return run;
}
