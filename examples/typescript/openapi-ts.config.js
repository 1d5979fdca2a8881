export default {
  input: "./openapi.yaml",
  output: { path: "examples/typescript/api", module: { extension: ".js" } },
};
