#!/usr/bin/env bash
# Runs the gallery's threaded tests under ThreadSanitizer, after ./run test has made the ordinary build.
# Only the code that holds shared state is compiled again; the rest comes from that build's library.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
cmake --build build --target thenar_thread_tests --parallel "$(nproc)"
# Without address randomisation, of which newer kernels have more than GCC 12's sanitizer can map.
TSAN_OPTIONS=halt_on_error=1 \
  setarch --addr-no-randomize build/thenar_thread_tests
