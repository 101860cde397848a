name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: prefix-dev/setup-pixi@v0.9.1
        with:
          manifest-path: pyproject.toml
          cache: false
      - run: pixi run kit
      # The browser tests skip where a runner has no Chromium or Firefox, unless CI is set.
      - run: pixi run test-all
        env:
          CI: ""
      - run: pixi run lint
        if: runner.os == 'Linux'
