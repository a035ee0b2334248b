/** Every stated limit, in one place. Sizes are in characters. */
export const LIMITS = {
  /** All strings of one call's arguments together. Past it the call is unknown, and asks. */
  arguments: 16_000_000,
  /** Levels of lists and objects in the arguments. */
  argumentDepth: 64,
  /** One command, script or piece of inline code. */
  code: 1_000_000,
  /** Levels of commands, scripts and brackets inside each other. */
  analysisDepth: 64,
  /** The work of reading one command or script, with its loops unrolled: a step is a word, or 32 characters. */
  analysisSteps: 200_000,
  /** One path. A longer one counts as unresolved. */
  path: 4096,
  /** Effects of one call. */
  effects: 2000,
  /** One string of the arguments, or a prompt, as kept in the record. Longer ones are judged whole and kept cut. */
  recordedString: 32_000,
  /** The excerpt of a result that the record keeps. */
  excerpt: 600,
  /** Calls that wait for their result at one time. */
  openCalls: 5000,
} as const;
