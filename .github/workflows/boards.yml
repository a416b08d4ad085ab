# The tests know only mocks and recordings. This tells when a vendor has changed its real boards.
name: Boards

on:
  schedule:
    - cron: "23 5 * * 2"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: boards

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      spiders: ${{ steps.list.outputs.spiders }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.txt
      - run: python -m pip install -r requirements.txt .
      - id: list
        run: |
          spiders=$(python scripts/public_boards.py)
          echo "spiders=$spiders" >> "$GITHUB_OUTPUT"

  check:
    needs: list
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        spider: ${{ fromJSON(needs.list.outputs.spiders) }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.txt
      - run: python -m pip install -r requirements.txt .
      - run: python scripts/public_boards.py "$SPIDER" recording
        env:
          SPIDER: ${{ matrix.spider }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: recording-${{ matrix.spider }}
          path: recording
          if-no-files-found: ignore
          retention-days: 14
