FROM python:3.12-slim AS base
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
COPY requirements.txt /src/
RUN pip install -r /src/requirements.txt "psycopg[binary]"
RUN useradd --uid 1000 --create-home jobs && install -d -o jobs -g jobs /data
WORKDIR /data
VOLUME /data

# A Scrapyd node. `jobmonitor deploy` sends the code, which an installed copy would shadow.
FROM base AS node
RUN pip install -r /src/requirements.txt "scrapyd>=1.5"
USER jobs
ENV SCRAPYD_BIND_ADDRESS=0.0.0.0
HEALTHCHECK CMD ["python", "-c", "import socket; socket.create_connection(('127.0.0.1', 6800), 5)"]
CMD ["scrapyd", "--pidfile="]

FROM base AS app
COPY pyproject.toml README.md LICENSE /src/
COPY jobmonitor /src/jobmonitor
RUN pip install --no-deps /src
USER jobs
# The user's own folder, where `start` writes unless a config is named, is on the volume too.
ENV XDG_CONFIG_HOME=/data
EXPOSE 8765
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', 8765, timeout=5); c.request('GET', '/healthz', headers={'Authorization': 'Bearer ' + os.environ['JOBMONITOR_TOKEN']}); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["jobmonitor"]
CMD ["--config", "jobmonitor.toml", "start", "--host", "0.0.0.0", "--no-browser"]
