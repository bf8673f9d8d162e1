#!/usr/bin/env bash
# Builds a wheel with its libraries inside into dist/, for the python3 on the PATH, and tests it.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1

install_missing "${program_packages[@]}" python3-dev python3-venv
python3 -m venv "$work"
export PATH=$work/bin:$PATH
pip install --quiet auditwheel patchelf pytest pillow --constraint "$root/python/requirements.txt"
pip wheel --quiet --no-deps --wheel-dir "$work/plain" "$root"
# Debian's OpenCV links X11 by way of GLX. auditwheel takes X11 for granted, but servers and slim containers
# lack it. Under another name it is bundled like the rest.
mkdir "$work/renamed"
cp "$(c++ -print-file-name=libGLX.so.0)" "$work/renamed"
cp "$(c++ -print-file-name=libX11.so.6)" "$work/renamed/libbundledX11.so.6"
patchelf --set-soname libbundledX11.so.6 "$work/renamed/libbundledX11.so.6"
patchelf --replace-needed libX11.so.6 libbundledX11.so.6 "$work/renamed/libGLX.so.0"
AUDITWHEEL_LD_LIBRARY_PATH=$work/renamed auditwheel repair --wheel-dir "$work/bundled" "$work"/plain/*.whl
pip install --quiet "$work"/bundled/*.whl
pytest --quiet "$root/python/tests"
mkdir -p "$root/dist"
cp --verbose "$work"/bundled/*.whl "$root/dist"
