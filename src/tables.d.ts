/** The build turns a table in design-refs/ into JSON. The one module that imports it says what shape it has. */
declare module "*.yaml" {
  const table: unknown;
  export default table;
}
