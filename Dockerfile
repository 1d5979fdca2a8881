FROM rust:1.95-slim-trixie AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs openapi.yaml ./
COPY core core
COPY src src
RUN cargo build --profile dist --locked && mkdir data

FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /build/target/dist/bulpgia /usr/local/bin/bulpgia
# A volume mounted here inherits the owner, so that the server can write.
COPY --from=build --chown=65532:65532 /build/data /data
VOLUME /data
WORKDIR /data
ENV BULPGIA_STORE=/data/games.db XDG_DATA_HOME=/data
# PORT means all interfaces, and a hosting platform can still override it.
ENV PORT=8080
EXPOSE 8080
# The base image's user "nonroot". Kubernetes' runAsNonRoot accepts only a number.
USER 65532:65532
# At start the server waits up to a minute for its store.
HEALTHCHECK --interval=10s --timeout=5s --start-period=70s CMD ["/usr/local/bin/bulpgia", "health"]
# No shell in between: the server is process 1, and gets SIGTERM itself.
ENTRYPOINT ["/usr/local/bin/bulpgia"]
