# See docs/running.md#in-a-container. Secrets go in .env, beside this file.
# A container's clock is in UTC, so set `timezone` in the config if you use digests.
x-common: &common
  restart: unless-stopped
  init: true

services:
  jobmonitor:
    <<: *common
    build: { context: ., target: app }
    env_file: .env
    environment:
      JOBMONITOR_TOKEN: ${JOBMONITOR_TOKEN:?put the dashboard's password in .env}
    ports: ["127.0.0.1:8765:8765"]
    volumes: ["data:/data"]

  postgres:
    <<: *common
    profiles: [fleet]
    image: postgres:17
    environment:
      POSTGRES_USER: jobs
      POSTGRES_PASSWORD: ${FLEET_PASSWORD:-} # Without one, PostgreSQL refuses to start.
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=jobs]
      interval: 5s
      start_period: 60s
    volumes: ["postgres:/var/lib/postgresql/data"]

  scrapyd:
    <<: *common
    profiles: [fleet]
    build: { context: ., target: node }
    depends_on:
      postgres: { condition: service_healthy }
    env_file: .env
    environment:
      JOBMONITOR_DATABASE: postgresql://jobs:${FLEET_PASSWORD:-}@postgres/jobs
      SCRAPYD_USERNAME: jobs
      SCRAPYD_PASSWORD: ${FLEET_PASSWORD:-}
    volumes: ["node:/data"]

volumes:
  data:
  postgres:
  node:
