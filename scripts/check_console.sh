#!/usr/bin/env bash
# Checks the console's format, lints all of its JavaScript, and checks the types of what is served.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/console_tools.sh
source "$root/scripts/console_tools.sh"

node_modules/.bin/prettier --check --log-level warn .
node_modules/.bin/eslint --max-warnings 0 .
node_modules/.bin/tsc
