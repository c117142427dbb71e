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
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes git python3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3 # For the replay of Binder's build, and geckodriver.
        with:
          init-shell: none
      - run: bash .ci/run # ruff, mypy, the quick tests, and then all the others.
