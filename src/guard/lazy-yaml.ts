/** The YAML library, set up on first use, which most starts never reach. The build bundles it all the same. */
export const yaml = (): typeof import("yaml") => require("yaml");
