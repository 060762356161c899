#!/usr/bin/env bash
# Builds target/dist/web, which works on any static host and straight from disk.
# Needs `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
out=target/dist/web

# miniquad leaves its WebGL functions for gl.js to supply.
# Every browser that has DecompressionStream, which unpacks the program, also has WebAssembly SIMD.
RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128" \
  cargo rustc --locked --profile web --target $target --bin dusklife -- -C link-arg=--allow-undefined
miniquad=$(cargo metadata --locked --format-version 1 --filter-platform $target |
  grep -o '"manifest_path":"[^"]*/miniquad-[0-9][^"]*/' | cut -d'"' -f4)

rm -rf $out
mkdir -p $out
cp assets/page/* assets/icon.png assets/font/OFL.txt LICENSE "${miniquad}js/gl.js" $out
cp "${miniquad}LICENSE-MIT" $out/LICENSE-miniquad
# A page on disk can load only scripts. Base64 compresses badly, so gzip comes first.
program=$(gzip -9n <"${CARGO_TARGET_DIR:-target}/$target/web/dusklife.wasm" | base64 | tr -d '\n')
echo "const PROGRAM = \"$program\";" >$out/program.js
echo "$out/index.html: $(($(cat $out/* | gzip | wc -c) / 1000)) kB gzipped"
