#!/usr/bin/env bash
# Builds for 64-bit Arm Linux, and compares its results under qemu with this machine's.
# Needs Rust's aarch64-unknown-linux-gnu target, and Debian's gcc-aarch64-linux-gnu,
# libc6-dev-arm64-cross and qemu-user. ARM_RUSTC may name another rustc that has the target.
# Usage: aarch64.sh CLIP
set -euo pipefail
clip=$(realpath "$1")
cd "$(dirname "$0")/../../.."
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"

for command in watch predict points; do
  arguments=(--quiet --package kinelet-cli -- "$command" --json "$clip")
  here=$(cargo run "${arguments[@]}")
  [[ -n $here ]] || { echo "Give a clip that fires an event" >&2; exit 1; }
  arm=$(RUSTC=${ARM_RUSTC:-rustc} cargo run --target aarch64-unknown-linux-gnu \
    --target-dir target/arm "${arguments[@]}")
  cmp <(echo "$here") <(echo "$arm")
  echo "$command: the same $(wc -l <<<"$here") lines"
done

# Two halves of the clip stand for two actions.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
printf 'path,label,start,end\n%s,a,0,2\n%s,b,2,4\n' "$clip" "$clip" > "$scratch/clips.csv"
for command in train teach; do
  arguments=(--quiet --package kinelet-cli -- "$command" "$scratch/clips.csv" -o)
  KINELET_CACHE=$scratch/here cargo run "${arguments[@]}" "$scratch/$command-here.kinelet"
  KINELET_CACHE=$scratch/arm RUSTC=${ARM_RUSTC:-rustc} cargo run --target aarch64-unknown-linux-gnu \
    --target-dir target/arm "${arguments[@]}" "$scratch/$command-arm.kinelet"
  cmp "$scratch/$command-here.kinelet" "$scratch/$command-arm.kinelet"
  echo "$command: the same bytes"
done
