# See docs/deploying.md. Secrets and further TACEK_* settings go in .env.
name: tacek

services:
  db:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: tacek
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env, see docs/deploying.md}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tacek]
      interval: 5s
      start_period: 60s

  tacek:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "${TACEK_WORKERS:-1}"]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    depends_on:
      db:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    environment:
      TACEK_DATABASE_URL: postgresql://tacek@db/tacek
      # Apart from the URL, where it would need percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD}
      # A token made at the first start would be printed into the container's log.
      TACEK_ADMIN_TOKEN: ${TACEK_ADMIN_TOKEN:?put a token in .env, see docs/deploying.md}
      TACEK_TRUSTED_PROXIES: ${TACEK_TRUSTED_PROXIES:-${TACEK_SUBNET:-172.29.84}.250}
    ports:
      - ${TACEK_PUBLISH:-127.0.0.1:8000}:8000

  # Caddy passes an event stream on unbuffered, and replaces a client's own X-Forwarded-For.
  proxy:
    profiles: [https]
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${TACEK_DOMAIN:-localhost}", --to, "tacek:8000"]
    restart: unless-stopped
    depends_on: [tacek]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    networks:
      default:
        ipv4_address: ${TACEK_SUBNET:-172.29.84}.250

networks:
  default:
    ipam:
      config:
        - subnet: ${TACEK_SUBNET:-172.29.84}.0/24

volumes:
  database:
  certificates:
