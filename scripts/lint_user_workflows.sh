#!/usr/bin/env bash
# Checks each form of the workflow that `init --github` writes, with actionlint and ShellCheck.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/needs
PATH="$tools/bin:$PWD/.venv/bin:$PATH"

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
lint() {
    jobmonitor init --github --force "$@" >/dev/null
    actionlint .github/workflows/jobmonitor.yml
}
lint
cat >jobmonitor.toml <<'END'
heartbeat = "${HEARTBEAT_URL}"
[alerts.mine]
END
lint --publish readme
lint --publish page
