#!/usr/bin/env bash
# Builds the Debian package, installs it in a fresh Debian 12 root, and uses it there. Run it as root.
# It downloads a whole system, so .ci/run leaves it out.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
((EUID == 0)) || fail "debootstrap and chroot need root"
install_missing debootstrap curl
package=$("$root/run" deb)
system=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

inside() { chroot "$system" env --ignore-environment PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"; }
as_service=(chroot --userspec=thenar:thenar "$system" env --ignore-environment --chdir=/tmp HOME=/var/lib/thenar)

debootstrap --variant=minbase bookworm "$system" "$(debian_mirror)" >/dev/null
apt-config dump Acquire::http >"$system/etc/apt/apt.conf.d/proxy"
cp "$package" "$system/tmp/thenar.deb"
inside apt-get update -qq
inside apt-get install -qq --no-install-recommends /tmp/thenar.deb >/dev/null

"${as_service[@]}" thenar synth hands --hands 1 --captures 2
# shellcheck disable=SC2016
"${as_service[@]}" sh -c 'thenar compare --palm hands/*-palm.jpg --vein hands/*-vein.png'

exec {announced}< <(exec "${as_service[@]}" thenar serve --listen 127.0.0.1:0)
server=$!
read -r -t 20 _ _ url <&"$announced"
curl --silent --fail --noproxy '*' "$url/" | grep -i '<title>.*Thenar' || fail "the console is not served"
kill "$server"
wait "$server"
server=

inside apt-get purge -qq thenar >/dev/null
[[ -n $(find "$system/var/lib/thenar" -name gallery.db) ]] || fail "the gallery did not outlive the package"
echo "The package compares hands and serves the console."
