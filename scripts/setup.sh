# Package lists and build steps for ./run and .ci/run, which set $root. Everything here prints to standard
# error, so that standard output is the program's alone.
# shellcheck shell=bash disable=SC2034,SC2154

program_packages=(
  g++ cmake ninja-build pkgconf
  libopencv-core-dev libopencv-imgproc-dev libhwy-dev libtbb-dev
  libjpeg-dev libspng-dev libisal-dev libtiff-dev libwebp-dev zlib1g-dev
  libcli11-dev libcsv-dev libfmt-dev nlohmann-json3-dev
  libsvm-dev libsodium-dev libsqlite3-dev libpq-dev libboost-dev libcereal-dev libmicrohttpd-dev
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev postgresql)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck git)

# Status 1 would read as "no match".
fail() {
  echo "run: $*" >&2
  exit 2
}

install_missing() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$'\n'$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo)
  echo "run: installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  # One unreachable source fails the update, though the packages may come from another.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "could not install: ${missing[*]}"
}

# build FOLDER TARGET [-DNAME=VALUE...] configures only when the folder is new or a setting differs.
build() {
  local folder=$1 target=$2 setting name configured=true
  shift 2
  [[ -f $folder/build.ninja || -f $folder/Makefile ]] || configured=false
  for setting in "$@"; do
    name=${setting%%=*}
    grep -qsx "${name#-D}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" || configured=false
  done
  if ! $configured; then
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >&2 ||
      fail "could not configure the build. It needs your system's equivalents of these Debian packages:" \
        "${program_packages[*]}; and for the tests: ${test_packages[*]}"
  fi
  # A build with nothing to do stays silent.
  cmake --build "$folder" --target "$target" --parallel "$(nproc)" 2>&1 |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2 || fail "the build failed"
}

# prepare TARGET [-DNAME=VALUE...]
prepare() {
  install_missing "${program_packages[@]}"
  build "$root/build" "$@"
}

# Makes build/venv, with what the Python tests and linters need.
python_environment() {
  local wanted=$root/python/requirements.txt environment=$root/build/venv
  ! cmp -s "$wanted" "$environment/requirements.txt" || return 0
  install_missing python3-dev python3-venv
  { python3 -m venv "$environment" &&
    "$environment/bin/pip" install --quiet --disable-pip-version-check --requirement "$wanted"; } >&2 ||
    fail "could not install the Python packages in $wanted"
  cp "$wanted" "$environment"
}

# Leaves the Python package in build/python.
prepare_python() {
  python_environment
  prepare thenar_python -DTHENAR_PYTHON=ON -DPython_EXECUTABLE="$root/build/venv/bin/python"
}

# Prints the address of the Debian archive that apt uses here.
debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1 | grep . ||
    fail "apt knows no Debian archive; run apt-get update"
}
