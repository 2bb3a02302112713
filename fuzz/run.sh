#!/usr/bin/env bash
# Fuzzes each parser, or those named, with libFuzzer: for ten minutes, or $SECONDS_EACH. An input
# that panics, takes 10 s or needs 512 MB ends the run and is kept in findings/. To see it again:
#   PARSER=model target/*/debug/kinelet-fuzz findings/model-...
set -euo pipefail
cd "$(dirname "$0")"
(($#)) || set -- model link take features list settings messages addresses ffmpeg

# The versions that the product is built with.
cp ../Cargo.lock .
host=$(rustc --print host-tuple)
coverage=(level=3 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="-Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
  cargo build --target "$host"

for parser; do
  mkdir -p "corpus/$parser" findings
  PARSER=$parser "target/$host/debug/kinelet-fuzz" "corpus/$parser" -artifact_prefix="findings/$parser-" \
    -max_total_time="${SECONDS_EACH:-600}" -timeout=10 -rss_limit_mb=512 -close_fd_mask=2 -print_final_stats=1
done
