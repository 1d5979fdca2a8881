# openapi-python-client does not know that these are text.
content_type_overrides:
  application/openmetrics-text: text/plain
  application/yaml: text/plain
  image/svg+xml: text/plain
