/** The built-in packs by file name. The build turns each YAML file into JSON. */
export const builtInPacks: Record<string, unknown> = import.meta.glob("./**/*.yaml", {
  eager: true,
  import: "default",
});
