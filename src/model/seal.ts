/** The records that vouch for the others. */
export interface SealBodies {
  checkpoint: { public_key: string; signature: string };
}
