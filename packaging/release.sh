#!/usr/bin/env bash
# Makes a GitHub release of what the other scripts have left in target/dist, and adds the page's zip,
# a Homebrew cask, checksums and notes. The repository's address comes from the workflow's environment.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
repository=${GITHUB_SERVER_URL:?}/${GITHUB_REPOSITORY:?}
downloads=$repository/releases/download
tag=v$version
cd "$dist"

image=dusklife-$version-universal-apple-darwin.dmg
windows=dusklife-$version-x86_64-pc-windows-msvc.zip
page=dusklife-$version-web.zip
debs=(dusklife_"$version"_{amd64,arm64}.deb)
tarballs=(dusklife-"$version"-{{x86_64,aarch64}-unknown-linux-gnu,universal-apple-darwin}.tar.gz)
files=("$image" "$windows" "${debs[@]}" "${tarballs[@]}")
for file in "${files[@]}" macos-signature web/index.html; do
  [ -s "$file" ] || fail "target/dist/$file is missing"
done

cp -R web "$work/${page%.zip}"
(cd "$work" && zip -qr "$page" "${page%.zip}")
mv "$work/$page" .

if [ "$(cat macos-signature)" = notarised ]; then
  gatekeeper='The macOS files are signed with a Developer ID, and notarised.'
else
  gatekeeper='The macOS files are not signed with a Developer ID, and not notarised, so macOS refuses to open the app at first.
Try to open it, and then press Open Anyway under Privacy & Security in System Settings.'
fi

# Homebrew runs `uninstall` on every upgrade too, and `launchctl` deletes an agent's plist. So only
# `zap` names the agents.
cat >dusklife.rb <<EOF
cask "dusklife" do
  version "$version"
  sha256 "$(sha256sum "$image" | cut -d' ' -f1)"

  url "$downloads/v#{version}/dusklife-#{version}-universal-apple-darwin.dmg"
  name "Dusklife"
  desc "Twilight Game of Life screensaver"
  homepage "$repository"

  depends_on :macos

  app "Dusklife.app"
  binary "#{appdir}/Dusklife.app/Contents/MacOS/dusklife"

  zap launchctl: [
        "org.dusklife.idle",
        "org.dusklife.wallpaper",
      ],
      trash:     [
        "~/Library/Application Support/dusklife",
        "~/Library/Containers/com.apple.ScreenSaver.Engine.legacyScreenSaver*/Data/Library/Application Support/dusklife",
        "~/Library/Screen Savers/Dusklife.saver",
      ]

  caveats <<~EOS
    Open Dusklife to make it your screensaver, and again after an upgrade.
    Run \`dusklife uninstall\` before you remove this cask. Your boards and config stay.

    ${gatekeeper//$'\n'/$'\n'    }
  EOS
end
EOF

files+=("$page" dusklife.rb)
sha256sum "${files[@]}" >SHA256SUMS

link() { echo "[$1]($downloads/$tag/$2)"; }
cat >notes.md <<EOF
| for | download | then |
|---|---|---|
| macOS 11 or later | $(link 'disk image' "$image") | drag Dusklife to Applications, and open it |
| Windows 10 or later | $(link zip "$windows") | unpack it, and open \`dusklife.exe\` |
| Debian 12, Ubuntu 22.04 or later | .deb for $(link x86-64 "${debs[0]}") or $(link arm64 "${debs[1]}") | \`sudo apt install ./dusklife_*.deb\`, and \`dusklife install\` |
| other Linux, with glibc 2.35 or later | archive for $(link x86-64 "${tarballs[0]}") or $(link arm64 "${tarballs[1]}") | unpack it, and run \`./dusklife install\` there |
| a browser | $(link zip "$page") | unpack it, and open \`index.html\` |

$gatekeeper

The Windows files are not signed. If SmartScreen stops them, choose More info, and then Run anyway. Smart App Control, where it is on, has no such button.

With cargo-binstall:

\`\`\`sh
cargo binstall --git $repository --pkg-url '$downloads/v{ version }/{ name }-{ version }-{ target }{ archive-suffix }' dusklife
\`\`\`

[What is new]($repository/blob/$tag/CHANGELOG.md), and [more on these files]($repository/blob/$tag/docs/install.md).
EOF

options=(--repo "$repository" --verify-tag --title "dusklife $version" --notes-file notes.md)
[[ $version != *-* ]] || options+=(--prerelease)
gh release create "$tag" "${options[@]}" "${files[@]}" SHA256SUMS
