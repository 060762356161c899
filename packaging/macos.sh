#!/usr/bin/env bash
# Builds, for both kinds of Mac, a disk image with Dusklife.app and Dusklife.saver, and an archive of
# the bare program, in target/dist. With the secrets in docs/contributing/releases.md they are signed and notarised,
# and otherwise signed ad hoc.
# With --install it builds for this Mac alone, and runs `dusklife install` with any further flags.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
export MACOSX_DEPLOYMENT_TARGET=11.0

secrets=(MACOS_CERTIFICATE MACOS_CERTIFICATE_PASSWORD NOTARY_KEY NOTARY_KEY_ID NOTARY_ISSUER)
# Keep the secrets from the dependencies' build scripts.
export -n "${secrets[@]}"
sign=(codesign --force --sign -)
signature='ad hoc'

# build TARGET...: builds the program and the library of the saver, each as one file for all targets.
build() {
  local target programs=() libraries=()
  for target in "$@"; do
    cargo build --release --locked --target-dir target --target "$target"
    cargo rustc --release --locked --target-dir target --target "$target" --lib --crate-type cdylib --features saver-bundle
    programs+=("target/$target/release/dusklife")
    libraries+=("target/$target/release/libdusklife.dylib")
  done
  lipo -create "${programs[@]}" -output "$work/dusklife"
  lipo -create "${libraries[@]}" -output "$work/libdusklife.dylib"
  strip -S "$work/dusklife" "$work/libdusklife.dylib"
}

# Lays out and signs the bundles outside the checkout, where iCloud cannot give them the extended
# attributes that `codesign` refuses.
bundle() {
  packaging/bundles.sh "$work/dusklife" "$work/libdusklife.dylib" "target/$native/release/dusklife" \
    "$work/image" "${sign[@]}"
}

# Puts the Developer ID in a keychain that lasts as long as this script, and signs with it from now on.
use_developer_id() {
  local password
  keychain=$work/signing.keychain-db
  password=$(uuidgen)
  base64 --decode <<<"$MACOS_CERTIFICATE" >"$work/certificate.p12"
  printf '%s\n' "$NOTARY_KEY" >"$work/notary.p8"
  security create-keychain -p "$password" "$keychain"
  trap 'security delete-keychain "$keychain" || true; rm -rf "$work"' EXIT
  # With no options, this stops the keychain from locking itself while notarisation takes its time.
  security set-keychain-settings "$keychain"
  security unlock-keychain -p "$password" "$keychain"
  security import "$work/certificate.p12" -k "$keychain" -P "$MACOS_CERTIFICATE_PASSWORD" -T /usr/bin/codesign
  security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain" >/dev/null
  # `codesign` finds an identity only in a keychain that is on the search list.
  security list-keychains -d user | xargs security list-keychains -d user -s "$keychain"
  sign=(codesign --force --timestamp --options runtime --keychain "$keychain" --sign 'Developer ID Application')
}

# notarise FILE: submits a zip or a disk image to Apple, and waits for the verdict.
notarise() {
  local key=(--key "$work/notary.p8" --key-id "$NOTARY_KEY_ID" --issuer "$NOTARY_ISSUER") verdict id
  # The exit status can be 0 for a file that Apple rejects.
  verdict=$(xcrun notarytool submit "$1" "${key[@]}" --wait --timeout 1h --output-format json) || true
  if ! grep -q '"status" *: *"Accepted"' <<<"$verdict"; then
    id=$(sed -n 's/.*"id" *: *"\([^"]*\)".*/\1/p' <<<"$verdict")
    [ -z "$id" ] || xcrun notarytool log "$id" "${key[@]}" >&2 || true
    fail "Apple did not notarise ${1##*/}: $verdict"
  fi
}

native=$(rustc --print host-tuple)
case ${1:-} in
  --install)
    build "$native"
    bundle
    "$work/image/Dusklife.app/Contents/MacOS/dusklife" install "${@:2}"
    exit
    ;;
  "") ;;
  *) echo "usage: $0 [--install [--saver-only]]" >&2 && exit 2 ;;
esac

missing=
for name in "${secrets[@]}"; do
  if [ -n "${!name:-}" ]; then signature=notarised; else missing="$missing $name"; fi
done
if [ "$signature" = notarised ] && [ -n "$missing" ]; then
  fail "set all of the signing secrets or none; these are missing:$missing"
fi

rustup target add aarch64-apple-darwin x86_64-apple-darwin
build aarch64-apple-darwin x86_64-apple-darwin
[ "$signature" != notarised ] || use_developer_id
bundle
# The signature of the app's program holds only inside the app, so the bare program gets its own.
"${sign[@]}" "$work/dusklife"

# Each bundle gets its own ticket, so that it opens offline once it is copied out of the image.
if [ "$signature" = notarised ]; then
  cp -R "$work/image" "$work/submission"
  cp "$work/dusklife" "$work/submission"
  ditto -c -k "$work/submission" "$work/submission.zip"
  notarise "$work/submission.zip"
  xcrun stapler staple "$work/image/Dusklife.app"
  xcrun stapler staple "$work/image/Dusklife.saver"
fi

ln -s /Applications "$work/image/Applications"
image=$work/dusklife-$version-universal-apple-darwin.dmg
make_image() { hdiutil create -ov -volname Dusklife -fs HFS+ -format UDZO -srcfolder "$work/image" "$image"; }
# `hdiutil` sometimes fails with "Resource busy" while the system scans the new volume.
make_image || { sleep 20 && make_image; }
if [ "$signature" = notarised ]; then
  "${sign[@]}" "$image"
  notarise "$image"
  xcrun stapler staple "$image"
fi
cp "$image" "$dist"

package_files "target/$native/release/dusklife"
tarball universal-apple-darwin "$work/dusklife"
# release.sh reads this for the release's notes.
echo "$signature" >"$dist/macos-signature"
if [ "$signature" = notarised ]; then
  echo "$dist/${image##*/} is signed with a Developer ID, and notarised."
else
  echo "$dist/${image##*/} is signed ad hoc and NOT notarised, since the signing secrets are not set."
fi
