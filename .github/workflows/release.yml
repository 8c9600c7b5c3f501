# On a tag such as v0.2.0: builds the downloads, attaches them to a release, and publishes the page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    # The oldest system on offer, since the Linux program needs a C library as new as its builder's.
    runs-on: ubuntu-22.04
    strategy:
      matrix:
        platform: [linux, windows, web]
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown,x86_64-pc-windows-gnu
          rustup default stable
      - name: Check that the tag is the crate's version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - name: Install the tools
        run: |
          sudo apt-get update
          sudo apt-get install -y dpkg-dev gcc-mingw-w64-x86-64-win32 jq zip
      - name: Build
        run: packaging/build-${{ matrix.platform }}
      - name: Offer the page, with its licences, as a download too
        if: matrix.platform == 'web'
        run: |
          packaging/licences wasm32-unknown-unknown | cat LICENSE - >target/web/licences.txt
          install -Dm644 target/web/index.html "target/dist/retrolife-${GITHUB_REF_NAME#v}.html"
          install -m644 target/web/licences.txt "target/dist/retrolife-${GITHUB_REF_NAME#v}-page-licences.txt"
      - uses: actions/upload-pages-artifact@v3
        if: matrix.platform == 'web'
        with:
          path: target/web
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - name: Make the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum retrolife* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag retrolife* SHA256SUMS \
            --notes "CHANGELOG.md says what has changed, and docs/install.md which file to take."

  page:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
