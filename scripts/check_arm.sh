#!/usr/bin/env bash
# Cross-compiles the program for 64-bit ARM, runs it under qemu-user, and compares its templates and scores
# with this machine's. It compiles everything again, so .ci/run leaves it out.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
sysroot=$root/build-arm/sysroot

install_missing g++-aarch64-linux-gnu qemu-user mmdebstrap
if [[ ! -d $sysroot ]]; then
  rm -rf "$sysroot.new"
  mkdir -p "$sysroot.new"
  mmdebstrap --variant=extract --architectures=arm64 \
    --include="$(printf '%s\n' "${program_packages[@]}" | grep -e '-dev$' | paste -sd ,)" \
    bookworm "$sysroot.new" "$(debian_mirror)"
  # An absolute link would lead out to this machine's own libraries.
  find "$sysroot.new/usr/lib" -type l -lname '/*' -printf '%l\0%p\0' |
    while read -rd '' target && read -rd '' link; do ln -srfn "$sysroot.new$target" "$link"; done
  mv "$sysroot.new" "$sysroot"
fi
prepare thenar_program
[[ -f $root/build-arm/build.ninja ]] ||
  cmake -G Ninja -S "$root" -B "$root/build-arm" --log-level=WARNING --toolchain "$root/cmake/Aarch64.cmake" \
    -DCMAKE_SYSROOT="$sysroot"
build "$root/build-arm" thenar_program

here() { "$root/build/thenar" "$@"; }
# The processor of a Raspberry Pi 3, which has nothing beyond the baseline.
arm() {
  qemu-aarch64 -cpu cortex-a53 -L "$sysroot" \
    -E LD_LIBRARY_PATH=/usr/lib/aarch64-linux-gnu/blas:/usr/lib/aarch64-linux-gnu/lapack "$root/build-arm/thenar" "$@"
}

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
arm --version | grep NEON
here synth thermal --hands 4 --captures 2 >/dev/null
here synth fists --hands 4 --captures 2 --fists --seed 1 >/dev/null

# encode TITLE TRAIT PICTURE... makes each template on both, and compares the two.
encode() {
  local title=$1 trait=$2 picture identical=0 least
  shift 2
  for picture in "$@"; do
    here encode "--$trait" "$picture" --out "$picture.here" >/dev/null
    arm encode "--$trait" "$picture" --out "$picture.arm" >/dev/null
    if cmp -s "$picture".{here,arm}; then identical=$((identical + 1)); fi
    here compare "--$trait" "$picture".{here,arm} >>"$title" || fail "$picture: ARM's template does not match"
  done
  least=$(sed 's/^match: score \([0-9.]*\).*/\1/' "$title" | sort -n | sed -n 1p)
  echo "$title: $identical of $# templates are identical, and each scores $least or more with its counterpart"
}
encode "Palms" palm {thermal,fists}/*-palm.jpg
encode "Thermal veins" vein thermal/*-vein.png
encode "Fists" vein fists/*-vein.png

# Scoring encodes each probe's region again at every pose, so equal scores need equal codes.
for set in thermal fists; do
  sed -E 's/\.(jpg|png)/&.here/g' "$set/manifest.csv" >"$set/templates.csv"
  for machine in here arm; do "$machine" evaluate "$set/templates.csv" --scores "$set/$machine.csv" >/dev/null; done
  cmp "$set"/{here,arm}.csv
  echo "$set: all $(($(wc -l <"$set/arm.csv") - 1)) scores between this machine's templates are identical"
done

export THENAR_GALLERY=gallery.db THENAR_KEY_FILE=key
palms=(thermal/*-palm.jpg)
here enroll made-here --palm "${palms[0]}"
arm enroll made-on-arm --palm "${palms[2]}"
arm verify made-here --palm "${palms[1]}"
here verify made-on-arm --palm "${palms[3]}"
