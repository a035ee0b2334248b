export const PRODUCT = "openclaw-guard";
export const VERSION = "0.1.0";
export const DEFAULT_PORT = 8780;
