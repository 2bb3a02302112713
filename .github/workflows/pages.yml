# Publishes dist/site. First choose "GitHub Actions" under the repository's Settings, Pages, Source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup update stable
      - uses: actions/cache@v4
        with:
          path: ~/.cache/kinelet
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'crate/xtask/src/wasm.rs') }}
          restore-keys: tools-${{ runner.os }}-
      - name: Test
        run: .ci/run
      - run: cargo xtask dist site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
