# Installs what the console's checks and tests need, and enters its folder. They set $root.
# shellcheck shell=bash disable=SC2154

# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

# Node may have come from elsewhere than Debian, whose npm would then conflict with it.
command -v node >/dev/null || install_missing nodejs
command -v npm >/dev/null || install_missing npm
command -v npm >/dev/null || fail "the console's checks need Node.js 18.19 or later, with npm"

cd "$root/console" || exit
[[ node_modules/.package-lock.json -nt package-lock.json ]] ||
  npm ci --no-audit --no-fund --loglevel=error >&2 || fail "could not install the console's tools"
