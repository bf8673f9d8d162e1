#!/usr/bin/env bash
# Tests the console and the kiosk in headless Chromium, against build/thenar or $THENAR_PROGRAM.
# Arguments go to Node's test runner, such as --test-name-pattern=kiosk.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/console_tools.sh
source "$root/scripts/console_tools.sh"

[[ -n $(type -P chromium chromium-browser google-chrome) ]] || install_missing chromium
[[ -n ${THENAR_PROGRAM:-} ]] || prepare thenar_program
# The cameras mostly wait for their films, so more files run at once than there may be cores.
exec node --test --test-concurrency=3 --test-reporter=spec "$@" tests/*.test.js
