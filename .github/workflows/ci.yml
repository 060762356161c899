name: CI

# A run that is started by hand also publishes the page.
on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked

      - name: Build the .deb
        if: runner.os == 'Linux'
        run: packaging/debian.sh

      - name: Build the app and the saver, run the saver, and install both
        if: runner.os == 'macOS'
        run: |
          packaging/macos.sh
          swift .ci/load-saver.swift target/dist/Dusklife.saver
          dusklife=target/dist/Dusklife.app/Contents/MacOS/dusklife
          agent=gui/$(id -u)/org.dusklife.idle
          $dusklife install
          test "$($dusklife install)" = "dusklife is already installed."
          launchctl print "$agent"
          codesign --verify --strict ~/Applications/Dusklife.app ~/Library/"Screen Savers"/Dusklife.saver
          # The runner has no graphics card, so the doctor may find fault with OpenGL.
          $dusklife doctor | tee "$RUNNER_TEMP/report" || true
          grep '^ok  *bundle' "$RUNNER_TEMP/report"
          $dusklife uninstall
          if launchctl print "$agent"; then exit 1; fi
          # An artifact loses the permissions of loose files.
          for bundle in target/dist/Dusklife.*; do
            ditto -c -k --keepParent "$bundle" "$bundle.zip"
            rm -r "$bundle"
          done

      - name: Build the .exe and the .scr
        if: runner.os == 'Windows'
        run: |
          cargo run --release --locked -- package-files target/files
          mkdir -p target/dist
          cp target/release/dusklife.exe target/files/dusklife.scr LICENSE assets/font/OFL.txt target/dist/

      - uses: actions/upload-artifact@v4
        with:
          name: dusklife-${{ runner.os }}
          path: target/dist

  displays:
    runs-on: ubuntu-22.04
    # The tests expect Debian 12's versions of Golly, Mesa and Chromium.
    container:
      image: rust:1-bookworm
      options: --init
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: source .ci/tools && install_test_tools
      - run: rustup target add wasm32-unknown-unknown && packaging/web.sh
      - run: cargo test --locked --test program -- --ignored

  page:
    runs-on: ubuntu-22.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: packaging/web.sh
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/dist/web

  publish:
    if: github.event_name == 'workflow_dispatch'
    needs: [test, displays, page]
    runs-on: ubuntu-22.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
