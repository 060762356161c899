#!/usr/bin/env bash
# Builds and ad-hoc signs target/dist/Dusklife.app and Dusklife.saver, for both kinds of Mac.
# With --install it builds them for this Mac alone, and runs `dusklife install` with any further flags.
set -euo pipefail
cd "$(dirname "$0")/.."
export MACOSX_DEPLOYMENT_TARGET=11.0

native=$(rustc --print host-tuple)
case ${1:-} in
  --install) targets=("$native") ;;
  "")
    targets=(aarch64-apple-darwin x86_64-apple-darwin)
    rustup target add "${targets[@]}"
    ;;
  *) echo "usage: $0 [--install [--saver-only]]" >&2 && exit 2 ;;
esac
programs=()
libraries=()
for target in "${targets[@]}"; do
  cargo build --release --locked --target-dir target --target "$target"
  cargo rustc --release --locked --target-dir target --target "$target" --lib --crate-type cdylib --features saver-bundle
  programs+=("target/$target/release/dusklife")
  libraries+=("target/$target/release/libdusklife.dylib")
done

mkdir -p target/universal
lipo -create "${programs[@]}" -output target/universal/dusklife
lipo -create "${libraries[@]}" -output target/universal/libdusklife.dylib
packaging/bundles.sh target/universal/dusklife target/universal/libdusklife.dylib \
  "target/$native/release/dusklife" target/dist codesign --force --sign -

[ $# = 0 ] || target/dist/Dusklife.app/Contents/MacOS/dusklife install "${@:2}"
