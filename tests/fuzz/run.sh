#!/usr/bin/env bash
# Fuzzes one reader with libFuzzer: run.sh pattern|rule|palette|session [SECONDS]. It needs a C++
# compiler. What it has tried, and any input that fails, stays under target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
corpus=target/fuzz/$1
mkdir -p "$corpus"

# It starts from the strings of the reader's tests, or from whole files.
strings_of() {
  grep -ohP '"\K([^"\\]|\\.)+(?=")' "$@" | while read -r text; do
    number=$((${number:-0} + 1))
    printf %b "${text//\\\"/\"}" 2>/dev/null >"$corpus/seed-$number"
  done
}
case $1 in
pattern) strings_of src/formats/{tests/*,pattern/tests,volume/tests}.rs src/formats/pattern/markup.rs && cp assets/creatures/orbium.rle "$corpus" ;;
rule) strings_of src/automata/{rule/mod,rule/named,volume/rule,lenia/rule,lenia/parameters,lenia/tests}.rs ;;
palette) strings_of src/store/colours/tests.rs ;;
session) for file in tests/fixtures/*/{session,kept}*.toml; do [ ! -f "$file" ] || cp "$file" "$corpus/${file//\//-}"; done ;;
esac

host=$(rustc --print host-tuple)
coverage=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares})
cp Cargo.lock tests/fuzz
RUSTFLAGS="${coverage[*]}" cargo build --quiet --manifest-path tests/fuzz/Cargo.toml --target "$host" --target-dir target/fuzz
DUSKLIFE_READER=$1 "target/fuzz/$host/debug/fuzz" -max_total_time="${2:-600}" -timeout=20 \
  -len_control=0 -rss_limit_mb=4096 -artifact_prefix="$corpus-" "$corpus"
