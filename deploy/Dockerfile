# From the repository root: docker build -f deploy/Dockerfile -t sidegate:0.5.0 .

FROM rust:1.100-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin sidegate \
 && install -D --strip target/release/sidegate /image/usr/local/bin/sidegate

# The image holds the binary, the libraries that it links, and the public certificate authorities.
RUN cp --parents --dereference $(ldd /image/usr/local/bin/sidegate | grep -o '/[^ ]*') \
      /etc/ssl/certs/ca-certificates.crt /image \
 && echo 'sidegate:x:65532:65532::/var/lib/sidegate:/sbin/nologin' > /image/etc/passwd \
 && install -d /image/var/lib /empty

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /empty /var/lib/sidegate
USER 65532:65532
ENV PATH=/usr/local/bin SIDEGATE_DATA=/var/lib/sidegate
ENTRYPOINT ["sidegate"]
CMD ["--help"]
