export const PRODUCT = "openclaw-guard";
export const VERSION = "0.1.0";
export const DEFAULT_PORT = 8780;
/** Where OpenClaw's gateway listens unless its config says otherwise. */
export const GATEWAY_PORT = 18789;
