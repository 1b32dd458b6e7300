// Shows the schema. "Try it out" works with a token, or with the session of whoever is signed in.
const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  requestInterceptor(request) {
    if (!request.loadSpec) request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
