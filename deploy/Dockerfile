# From the project's folder: docker build --file deploy/Dockerfile --tag boxcars .

FROM python:3.11-slim AS build
WORKDIR /source
# Each by name, so that a config.toml with its token is never copied in.
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY migrations migrations
RUN python -m venv /opt/boxcars && /opt/boxcars/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/boxcars /opt/boxcars
RUN useradd --uid 10001 boxcars && install -d -o boxcars -g boxcars -m 700 /data
ENV PATH=/opt/boxcars/bin:$PATH BOXCARS_DATABASE=/data/boxcars.db MPLCONFIGDIR=/data/.matplotlib
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=3 CMD ["boxcars", "health"]
ENTRYPOINT ["boxcars"]
CMD ["run"]
