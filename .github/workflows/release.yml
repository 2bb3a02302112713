# Builds the wheels, the binaries and the npm tarball. For a tag such as v1.2.3, it attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup update stable
      - name: Test
        run: .ci/run
      - run: cargo xtask dist site
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist/site/kinelet.tgz

  native:
    strategy:
      matrix:
        include:
          # The oldest systems on offer, since a binary needs the C library that it was built on.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: cargo xtask dist python
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist/python kinelet
          python -m kinelet inspect
      - name: Build the binary
        env:
          TARGET: ${{ matrix.target }}
        run: |
          cargo install --locked --path crate/cli --root dist
          cp LICENSE-APACHE LICENSE-MIT dist/bin
          mkdir files
          tar -czf "files/kinelet-$TARGET.tar.gz" -C dist/bin .
          cp dist/python/*.whl files
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: files

  release:
    if: github.ref_type == 'tag'
    needs: [package, native]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
