# Postgres, the server (API and console) and a distiller.
# Not yet run under Docker: the file passes `docker compose config`, and its commands were run by hand on Postgres.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up --build --wait server
#   echo "DISTILLER_KEY=$(docker compose exec -T server overrule keys create --role distiller --tenant '*')" >> .env
#   docker compose up --detach
#   docker compose exec server overrule keys create --role reviewer --person "Your Name"
#
# Then open http://127.0.0.1:4100 and sign in with that last key.
name: overrule

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: overrule
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put one of letters and digits in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [database]
    healthcheck:
      # Over TCP: while it sets itself up, the image answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=overrule]
      interval: 5s
      start_period: 60s

  server:
    build: .
    command: [overrule, serve, --host, 0.0.0.0, --port, "4100", --no-distiller]
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://overrule:${POSTGRES_PASSWORD}@postgres/overrule
    # For other machines, put a proxy with TLS in front.
    ports: ["127.0.0.1:4100:4100"]
    networks: [database, default]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:4100/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 60s
    stop_grace_period: 15s

  # It holds a key, and has neither the database's URL nor its network.
  distiller:
    build: .
    command: [overrule, distill]
    restart: unless-stopped
    environment:
      OVERRULE_URL: http://server:4100
      OVERRULE_KEY: ${DISTILLER_KEY:-}
    depends_on:
      server: { condition: service_healthy }
    stop_grace_period: 15s

networks:
  database: { internal: true }

volumes:
  postgres:
