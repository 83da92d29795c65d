# Publishes the book. In the repository's settings, under Pages, choose GitHub Actions as the source.
name: Book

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
    timeout-minutes: 45
    container:
      image: debian:12  # whose Emscripten is the one that the tests use
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git emscripten
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: sh .devcontainer/install.sh
      - run: ./gradus book --out build/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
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
