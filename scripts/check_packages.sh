#!/usr/bin/env bash
# Installs Thenar as users do, with pip and with CMake, and tests what was installed: the Python package, the
# examples and the manual. With ccache as CMake's compiler launcher, pip compiles only the binding again.
# Arguments go to pytest.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
cd "$root"
tools=$root/build/venv/bin
fresh=$(mktemp -d)
trap 'rm -rf "$fresh" "$root/build-pip"' EXIT

install_missing "${lint_packages[@]}" curl openssl jq man-db dpkg-dev file
prepare_python
prepare thenar_installable
"$tools/ruff" format --check
"$tools/ruff" check
"$tools/mypy"
shellcheck packaging/debian/p* packaging/completion/thenar.bash

# What the sanitizer build leaves out. Each of the two jobs keeps about one core busy.
tidy() { clang-tidy-19 --config-file .clang-tidy --quiet --extra-arg=-fno-caret-diagnostics "$@"; }
{
  tidy -p build build/python/CMakeFiles/thenar_python.dir/Unity/unity_0_cxx.cxx
  tidy examples/*.cpp examples/*/*.cpp tests/installed/*.cpp -- -std=c++20 -I"$root/include"
} &
tidying=$!

python3 -m venv "$fresh"
# The compiler's name and flags must be the build's own for the objects to be reused. So must the depth of
# the folder, if ccache is set to make paths relative.
configured() { sed -n "s/^$1:[A-Z]*=//p" build/CMakeCache.txt; }
CXX=$(configured CMAKE_CXX_COMPILER) "$fresh/bin/pip" install --quiet --disable-pip-version-check \
  . pytest pillow --constraint python/requirements.txt --config-settings build-dir=build-pip \
  --config-settings "cmake.define.THENAR_WERROR=$(configured THENAR_WERROR)"
PATH=$fresh/bin:$PATH "$fresh/bin/pytest" --quiet python/tests tests/installed "$@"
wait "$tidying"
