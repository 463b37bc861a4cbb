name: Build and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      EDUBOOK_DATA: ${{ github.workspace }}/build/data
      HF_HOME: ${{ github.workspace }}/build/data/huggingface
      EDUBOOK_COLAB_PATH: ${{ github.repository }}/blob/notebooks
      EDUBOOK_SITE_URL: ${{ vars.SITE_URL || format('https://{0}.github.io/{1}', github.repository_owner, github.event.repository.name) }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/cache@v5
        with:
          path: build/data
          key: mnist-and-weights
      - name: Install nox, and Hebrew fonts for the PDFs
        run: |
          python -m pip install -c constraints.txt nox
          sudo apt-get update -q
          sudo apt-get install -qy fonts-noto-core
      - run: nox -s lint tests
      - run: nox -s docs -- --publish
      - run: nox -s pdf verify browser
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: build/html/*/*.ipynb
          if-no-files-found: error

  # Colab opens notebooks from a branch, and not from Pages.
  notebooks:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - name: Replace the notebooks branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init -b notebooks
          git add .
          git -c user.name="github-actions[bot]" \
              -c user.email="github-actions[bot]@users.noreply.github.com" \
              commit -m "Notebooks of $GITHUB_SHA"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" notebooks

  deploy:
    needs: notebooks
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
