/** The records that the baseline scan and the access map write. */
export interface ScanBodies {
  scan: { scan_id: string; sha256: string };
}
