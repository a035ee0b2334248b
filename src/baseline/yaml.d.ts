/** The build turns a YAML file into JSON. */
declare module "*.yaml" {
  const content: unknown;
  export default content;
}
