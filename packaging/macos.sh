#!/usr/bin/env bash
# Builds and ad-hoc signs target/dist/Dusklife.app and Dusklife.saver, for both kinds of Mac.
set -euo pipefail
cd "$(dirname "$0")/.."
export MACOSX_DEPLOYMENT_TARGET=11.0

targets=(aarch64-apple-darwin x86_64-apple-darwin)
rustup target add "${targets[@]}"
programs=()
libraries=()
for target in "${targets[@]}"; do
  cargo build --release --locked --target "$target"
  cargo rustc --release --locked --target "$target" --lib --crate-type cdylib --features saver-bundle
  programs+=("target/$target/release/dusklife")
  libraries+=("target/$target/release/libdusklife.dylib")
done

app=target/dist/Dusklife.app
saver=target/dist/Dusklife.saver
files=target/dist/files
rm -rf "$app" "$saver" "$files"
mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources" "$saver/Contents/MacOS" "$saver/Contents/Resources"
lipo -create "${programs[@]}" -output "$app/Contents/MacOS/dusklife"
lipo -create "${libraries[@]}" -output "$saver/Contents/MacOS/dusklife"
"target/$(rustc --print host-tuple)/release/dusklife" package-files "$files"

cp "$files/saver.plist" "$saver/Contents/Info.plist"
cp "$files/dusklife.png" "$saver/Contents/Resources/thumbnail.png"
cp LICENSE assets/font/OFL.txt "$saver/Contents/Resources/"
codesign --force --sign - "$saver"

# The app carries the saver, for `dusklife install` to put in place.
cp "$files/app.plist" "$app/Contents/Info.plist"
cp -R "$files/Dusklife.icns" "$saver" LICENSE assets/font/OFL.txt "$app/Contents/Resources/"
codesign --force --sign - "$app"
rm -r "$files"
