/** What stands in place of a secret: its keyed fingerprint, in marks that no shell or URL gives a meaning. */
export function maskFor(fingerprint: string): string {
  return `‹secret:${fingerprint}›`;
}

export const MASK_START = "‹secret:";
export const MASKS = /‹secret:([0-9a-f]+)›/g;
