/** Ed25519, in hex. The signature comes last in its line, and covers the bytes before `,"signature":`. */
export interface Signed {
  public_key: string;
  signature: string;
}

/** A record's place in its stream, and the SHA-256 of its line. */
export interface Mark {
  stream: string;
  seq: number;
  hash: string;
}

/** The records that vouch for the others. */
export interface SealBodies {
  checkpoint: Signed & {
    /** How far other streams had come, so that a stream cannot vanish together with its head. */
    others?: Record<string, number>;
    /** The writer stopped here. */
    closed?: true;
  };
  prune: Signed & {
    before: number;
    /** The last record removed from each stream. */
    removed: Mark[];
    /** The journal did not verify when it was pruned. */
    damaged?: true;
  };
}

/** A stream's last record, kept outside the stream so that a cut shows. */
export interface Head extends Mark, Signed {
  v: number;
  journal: string;
  at: number;
  /** Records up to here would survive a power cut. */
  synced: number;
  closed?: true;
}
