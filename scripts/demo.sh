#!/usr/bin/env bash
# Draws a few synthetic hands and compares and enrols them, with the program given as the argument.
set -euo pipefail

program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# step TITLE EXPECTED-STATUS ARGS...
step() {
  local status=0
  printf '\n%s\n$ thenar %s\n' "$1" "${*:3}"
  "$program" "${@:3}" || status=$?
  if ((status != $2)); then
    echo "demo: expected status $2 but got $status" >&2
    exit 2
  fi
}

echo "These hands are synthetic: drawn from a seed, not taken from real people."
step "Draw two people's hands, twice each." 0 synth . --hands 4 --captures 2 --seed 1
for file in synthetic-*; do mv "$file" "${file#synthetic-0000}"; done
echo "(Each is renamed to its person, hand and capture, such as 0L-00-palm.jpg.)"

step "One palm, photographed twice." 0 compare --palm 0L-00-palm.jpg 0L-01-palm.jpg
step "Two people's palms." 1 compare --palm 0L-00-palm.jpg 1L-01-palm.jpg
step "One person's left and right palms." 1 compare --palm 0L-00-palm.jpg 0R-01-palm.jpg
step "The veins of one hand, seen twice by a thermal camera." 0 compare --vein 0L-00-vein.png 0L-01-vein.png
step "Palm and veins together." 0 compare --palm 0L-0{0,1}-palm.jpg --vein 0L-0{0,1}-vein.png
step "The right palm with someone else's veins." 1 \
  compare --palm 0L-0{0,1}-palm.jpg --vein 0L-00-vein.png 1L-01-vein.png

export THENAR_GALLERY=$folder/gallery.db THENAR_KEY_FILE=$folder/keys/key
step "Enrol a palm, in a scratch gallery that is deleted afterwards." 0 enroll first --palm 0L-00-palm.jpg
step "Enrol someone else, with palm and veins." 0 enroll second --palm 1L-00-palm.jpg --vein 1L-00-vein.png
step "The first palm again, under another id." 3 enroll third --palm 0L-01-palm.jpg
step "Is this the first person?" 0 verify first --palm 0L-01-palm.jpg
step "Whose hand is this?" 0 identify --palm 1L-01-palm.jpg --vein 1L-01-vein.png
step "A hand that was never enrolled." 1 identify --palm 0R-01-palm.jpg
step "Who is enrolled?" 0 gallery list

printf '\nA score of 6 means that strangers look this alike once in a million tries.\n'
echo "Try your own photographs: ./run compare --palm A.jpg B.jpg"
