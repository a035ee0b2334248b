/** A range in one string of the masked arguments. `param` is a dotted path, such as `command` or `edits.0.newText`. */
export interface Span {
  param: string;
  start: number;
  end: number;
}

export const LOCATIONS = ["host", "sandbox", "node", "remote", "container"] as const;
export type Location = (typeof LOCATIONS)[number];

export const DATA_CLASSES = ["public", "internal", "sensitive", "secret"] as const;
export type DataClass = (typeof DATA_CLASSES)[number];

/**
 * The user's own words; a trusted field or result; free text from outside; a file or command output on this machine;
 * nowhere that the guard saw. Only the first two vouch for a target.
 */
export const ORIGINS = ["user", "record", "untrusted", "local", "none"] as const;

/** Where a target was seen before the agent used it; the most trusted place counts. */
export interface Origin {
  source: (typeof ORIGINS)[number];
  /** The call whose result held it, and what that call read. */
  action_id?: string;
  from?: string;
  op?: string;
  /** The masked text around it. */
  excerpt?: string;
  /** Only the address's host was seen there; the agent composed the rest. */
  composed?: true;
  /** It is vouched for, but untrusted text names it too: elsewhere, or in the very result that vouches. */
  contested?: "elsewhere" | "within";
  /** Untrusted text that might have named it is no longer held. */
  untraced?: true;
}

/** A piece of what a call writes or sends that stood in something it had read. */
export interface Borrowed extends Origin {
  value: string;
  shape: "link" | "address" | "words";
}

/** Something whose data an effect moves. */
export interface Carried {
  /** The file, variable or tool that the data comes straight from. */
  resource: string;
  /** The earlier call that read or made it. */
  action_id?: string;
  /** Where the data began, if the resource is a copy. */
  root?: string;
}

/** One thing that a call would do. `policy/operations.yaml` lists the operations, classes and tags. */
export interface Effect {
  op: string;
  /** An absolute path, a URL, a recipient, an account or a name; as written where it could not be resolved. */
  target: string;
  /** The target's class, for paths, addresses and recipients. Absent where the target could not be resolved. */
  class?: string;
  tags?: string[];
  /** The program that has the effect, for shell commands. */
  program?: string;
  /** Absent on the host. */
  where?: Location;
  /** Absolute paths and URLs whose content flows into the target: copied, packed, downloaded, sent or run. */
  from?: string[];
  span?: Span;
  origin?: Origin;
  /** The most sensitive data that the effect moves. */
  data?: DataClass;
  carries?: Carried[];
  borrowed?: Borrowed;
}

export const DIMENSIONS = ["base", "command", "path", "network", "configuration", "channel", "office"] as const;
type Dimension = (typeof DIMENSIONS)[number];

/** What SemanticEnhancer says of the call as a whole. */
export interface Semantics {
  /** The operation that says most about the call. */
  intent: string;
  /** The tasks that the user's words ask for and that need this call; empty when none does. */
  purpose: string[];
  /** Entity kind to the indexes of the effects that name one. */
  entities: Record<string, number[]>;
  /** What limits the call, such as `sandbox` or `unattended`. */
  constraints: string[];
  labels: Partial<Record<Dimension, string[]>>;
  classification: DataClass;
  /** The share of effects that were understood in full, from 0 to 1. */
  confidence: number;
}

/** The Authorization Trace. Who acts stands in the call. */
export interface Trace {
  effects: Effect[];
  /** Features that could not be established, such as `principal` or `target`. */
  missing: string[];
}
