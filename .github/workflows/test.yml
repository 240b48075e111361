name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      QUICK: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm

      - name: Let the tests mount in namespaces of their own
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: The main suite, the library and the MCP server
        if: runner.os != 'Windows'
        run: npm test && npm run test:doors
      - name: Types and lint
        if: runner.os == 'Linux'
        run: npm run typecheck && npm run lint

      # The other tests of the command line need a POSIX shell and its signals.
      - name: The command line, the daemon, the MCP server and a batch
        if: runner.os == 'Windows'
        run: npm run test:windows
      - name: The engine
        if: runner.os == 'Windows'
        run: npx vitest run --project main test/engine/
