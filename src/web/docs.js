// Starts Swagger UI, which docs.html loads as a classic script.

/** @type {(options: object) => void} */
const showViewer = Reflect.get(window, "SwaggerUIBundle");

showViewer({ url: "openapi.yaml", dom_id: "#viewer", validatorUrl: null, tryItOutEnabled: true });
