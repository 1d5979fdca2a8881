# Two servers on one Valkey: docker compose -f examples/compose.yaml up --build
# A game started on port 8081 can be played on 8082. Any load balancer can stand before them.

x-server: &server
  build: ..
  restart: unless-stopped
  environment:
    BULPGIA_STORE: redis://valkey:6379
  depends_on:
    valkey:
      condition: service_healthy

services:
  first:
    <<: *server
    ports: ["127.0.0.1:8081:8080"]

  second:
    <<: *server
    ports: ["127.0.0.1:8082:8080"]

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: valkey-server --appendonly yes --maxmemory 1gb --maxmemory-policy noeviction
    volumes: ["games:/data"]
    healthcheck:
      test: ["CMD", "valkey-cli", "ping"]
      interval: 2s

volumes:
  games:
