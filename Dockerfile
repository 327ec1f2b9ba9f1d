FROM python:3.11-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/azul-engine && /opt/azul-engine/bin/pip install --no-cache-dir ".[web]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/azul-engine /opt/azul-engine
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV AZUL_ENGINE_HOST=0.0.0.0 AZUL_ENGINE_HTTP_PORT=8080
EXPOSE 50051 8080
ENTRYPOINT ["/opt/azul-engine/bin/azul-engine", "serve"]
