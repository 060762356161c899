#!/usr/bin/env bash
# Prints counts.csv: what the default board yields in 15 days of display. It takes 12 minutes.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

dusklife --config-dir "$folder" simulate --session --seed 1 -g 20000000 --every 20000000 >/dev/null
echo apgcode,count
dusklife --config-dir "$folder" sightings | awk 'NR > 1 { print $NF "," $1 }' | LC_ALL=C sort -t, -k2,2nr -k1,1
