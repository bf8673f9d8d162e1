#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "base/simd.hpp"
#include "image/write.hpp"
#include "speed.hpp"
#include "synth/render.hpp"
#include "thenar/runtime.hpp"

namespace thenar::bench {
namespace {

namespace fs = std::filesystem;

void race_all(const fs::path& file, const fs::path& other_file) {
  const ThreadLimit one_thread(1);
  const auto sample = Template::from_file(file, Trait::palm);
  if (!sample) throw std::runtime_error(fmt::format("{}: {}", file.string(), sample.refusal().advice));
  race_captures(file, other_file);
  race_comparisons(*sample);
  if (simd::best_level() >= simd::Level::avx2) return;
  // What most processors have.
  simd::set_level(simd::Level::avx2);
  race_captures(file, other_file);
  race_comparisons(*sample);
}

void race_on_synthetic_palms() {
  std::array<fs::path, 2> files;
  for (int capture = 0; capture < 2; ++capture) {
    files[capture] = fs::temp_directory_path() / fmt::format("thenar-bench-{}-{}.jpg", getpid(), capture);
    write_jpeg(files[capture], synth::render({.capture = capture, .size = SyntheticSize{1600, 1200}}).pixels,
               95);
  }
  fmt::print("These palms are synthetic. To time your own: ./run bench A.jpg B.jpg\n");
  race_all(files[0], files[1]);
  for (const fs::path& file : files) remove(file);
}

}  // namespace
}  // namespace thenar::bench

int main(int argc, char** argv) try {
  if (argc != 1 && argc != 3) throw std::invalid_argument("give two JPEG photographs of palms, or none");
  argc == 1 ? thenar::bench::race_on_synthetic_palms() : thenar::bench::race_all(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "thenar_bench: %s\n", error.what());
  return 2;
}
