# docker build -t refminer .
# docker run --rm --user "$(id -u):$(id -g)" -v "$PWD:/work" refminer mine . -o report.json
FROM debian:12-slim AS build
COPY scripts/require /source/scripts/
RUN /source/scripts/require --install build grammar deb
COPY . /source
RUN make -C /source --jobs="$(nproc)" deb

# The package names the libraries that it needs. git clones the addresses that refminer is given.
FROM debian:12-slim
RUN --mount=type=bind,from=build,source=/source/build,target=/packages \
    apt-get update && \
    apt-get install -y --no-install-recommends /packages/refminer_*.deb git ca-certificates && \
    rm -rf /var/lib/apt/lists/*
# A user named by --user has no home folder.
ENV XDG_CACHE_HOME=/tmp/cache
WORKDIR /work
ENTRYPOINT ["refminer"]
