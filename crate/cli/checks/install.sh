#!/usr/bin/env bash
# Installs the last commit, and the packaged crates, outside the checkout. Each must give the
# events of a build in the checkout. Usage: install.sh CLIP
set -euo pipefail
clip=$(realpath "$1")
cd "$(dirname "$0")/../../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Shared, so that the dependencies are compiled once.
export CARGO_TARGET_DIR=$checkout/target

cargo run --quiet --release --package kinelet-cli -- watch --json "$clip" | tee "$scratch/expected"
[[ -s $scratch/expected ]] || { echo "Give a clip that fires an event" >&2; exit 1; }
crates=(kinelet-format kinelet-models kinelet kinelet-puppet kinelet-table kinelet-trainer kinelet-cli)
cargo package --no-verify "${crates[@]/#/--package=}"
version=$(cargo pkgid --package kinelet | sed 's/.*[@#]//')
commit=$(git rev-parse HEAD)
# Cargo would take our own build for that of the commit.
cargo clean --release "${crates[@]/#/--package=}"

cd "$scratch"
cargo install --locked --git "file://$checkout" --rev "$commit" --root git kinelet-cli
patches=()
for name in "${crates[@]}"; do
  tar -xf "$CARGO_TARGET_DIR/package/$name-$version.crate"
  [[ $name == kinelet-cli ]] || patches+=(--config "patch.crates-io.$name.path='$scratch/$name-$version'")
done
cargo install --path "kinelet-cli-$version" --root packaged "${patches[@]}"

for root in git packaged; do
  "$root/bin/kinelet" watch --json "$clip" | diff expected -
  echo "$root: the same events"
done
