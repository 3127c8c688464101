FROM python:3.11-slim AS build
WORKDIR /src
# The dependencies come first, so that a change to the code reuses their layer.
COPY requirements/site.txt ./
RUN python -m venv /opt/cassino \
    && /opt/cassino/bin/pip install --no-cache-dir --require-hashes -r site.txt
COPY pyproject.toml README.md LICENSE ./
COPY accounts accounts
COPY cassino_site cassino_site
COPY game game
COPY static static
COPY templates templates
RUN /opt/cassino/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home cassino && install -d -o cassino -m 700 /data
COPY --from=build /opt/cassino /opt/cassino
ENV PATH=/opt/cassino/bin:$PATH CASSINO_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# Unless ALLOWED_HOSTS is set, this answers to any IP address, such as the Docker host's.
# With no shell in between, SIGTERM reaches the server, which finishes its requests and exits.
CMD ["cassino", "--host", "0.0.0.0"]
