name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:bookworm # .ci/run installs Debian's packages, as root.
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install --yes git python3
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run
