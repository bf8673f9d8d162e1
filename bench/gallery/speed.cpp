#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "base/simd.hpp"
#include "distractors.hpp"
#include "gallery/content.hpp"
#include "gallery/made_up_hands.hpp"
#include "manifest/manifest.hpp"
#include "measures.hpp"
#include "process.hpp"
#include "race.hpp"
#include "thenar/runtime.hpp"

namespace thenar::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSought = 21;

struct Sought {
  Template enrolled;
  Template probe;
};

// The first and the last capture of some hands.
std::vector<Sought> sought_in(const fs::path& manifest_file) {
  std::vector<Sought> sought;
  if (manifest_file.empty()) {
    for (std::uint32_t hand = 0; hand < kSought; ++hand)
      sought.push_back({test::made_up({hand, 0}), test::made_up({hand, 4})});
    return sought;
  }
  const Manifest manifest = Manifest::read(manifest_file);
  for (std::uint32_t hand = 0; hand < manifest.hands && sought.size() < kSought; ++hand) {
    const auto read = [&](const auto& row) {
      return Template::from_file(manifest.path_of(*row, 0), manifest.columns[0].trait,
                                 manifest.columns[0].framing);
    };
    const auto first = read(std::ranges::find(manifest.rows, hand, &Manifest::Row::hand_index));
    const auto last = read(
        std::ranges::find(manifest.rows.rbegin(), manifest.rows.rend(), hand, &Manifest::Row::hand_index));
    if (first && last) sought.push_back({*first, *last});
  }
  return sought;
}

fs::path prepare(const fs::path& folder, std::size_t templates, const std::vector<Sought>& sought) {
  fs::path file = filled_gallery(folder, templates, templates - std::min(templates, kSought));
  Gallery gallery = Gallery::open(file, folder / "key");
  for (std::size_t nth = 0; nth < sought.size(); ++nth)
    keep(*gallery.enroll(std::to_string(nth), {&sought[nth].enrolled, 1}, {EnrollAs::replacement, true}));
  return file;
}

void run_verify(const fs::path& file, const fs::path& folder, Trait trait) {
  run_program({"verify", "0", fmt::format("--{}", name_of(trait)), folder / "probe", "--gallery", file,
               "--key-file", folder / "key"},
              0);
}

// As many bytes as the codes take, from one file, in pieces large enough to have no overhead.
void read_and_decrypt(const fs::path& file, std::size_t templates) {
  constexpr std::size_t kPiece = 1 << 16;
  const Secret secret = Secret::random();
  Bytes piece(kPiece);
  const Bytes sealed = secret.seal(piece, {});
  std::ifstream stream(file, std::ios::binary);
  for (std::size_t done = 0; done < templates * (sizeof(elastic::Code) + sizeof(elastic::Sketch));
       done += kPiece) {
    stream.read(reinterpret_cast<char*>(piece.data()), kPiece);
    keep(*secret.open(sealed, {}));
  }
}

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(getpagesize());
}

void race_searches(const fs::path& file, const fs::path& folder, const std::vector<Sought>& sought) {
  const Gallery gallery = Gallery::open(file, folder / "key");
  const double before = resident_bytes();
  const std::size_t people = gallery.load();
  fmt::print("\nMemory: {:.0f} bytes for each of {} templates\n",
             (resident_bytes() - before) / static_cast<double>(people), people);
  std::size_t found = 0;
  const auto identify_all = [&](int threads) {
    const ThreadLimit limit(threads);
    found = 0;
    for (std::size_t nth = 0; nth < sought.size(); ++nth)
      found += gallery.identify({&sought[nth].probe, 1}).match == std::to_string(nth) ? 1 : 0;
  };
  const auto search_exhaustively = [&](int threads) {
    const ThreadLimit limit(threads);
    const auto index = gallery.content().index.catch_up(gallery.content().vault.read().view);
    keep(index.search(Probe(sought[0].probe), 1, gallery::kExhaustiveSearch));
  };
  const int count = static_cast<int>(sought.size());
  race(fmt::format("A search of the open gallery, on {}", simd_target()),
       {{"identify, one thread", [&] { identify_all(1); }, count}},
       {{"identify, two threads", [&] { identify_all(2); }, count},
        {"exhaustive search, one thread", [&] { search_exhaustively(1); }},
        {"exhaustive search, two threads", [&] { search_exhaustively(2); }}},
       3);
  fmt::print("  found {} of {}\n", found, sought.size());
}

}  // namespace

fs::path filled_gallery(const fs::path& folder, std::size_t name, std::size_t people) {
  fs::path file = folder / fmt::format("{}.db", name);
  add_distractors(Gallery::open_or_create(file, folder / "key"), people);
  return file;
}

void race_gallery(const fs::path& folder, std::size_t templates, const fs::path& manifest) {
  const auto sought = sought_in(manifest);
  const fs::path small = prepare(folder, 100, sought);
  const fs::path large = prepare(folder, templates, sought);
  sought.at(0).probe.save(folder / "probe");
  const Trait trait = sought[0].probe.trait();
  race("thenar verify, the whole process", {{"among 100", [&] { run_verify(small, folder, trait); }}},
       {{fmt::format("among {}", templates), [&] { run_verify(large, folder, trait); }, 1, 1.2}}, 101);
  const auto load = [&](int threads) {
    const ThreadLimit limit(threads);
    Gallery::open(large, folder / "key").load();
  };
  race("Opening for identify",
       {{"reading and decrypting, one thread", [&] { read_and_decrypt(large, templates); }}},
       {{"open and load, one thread", [&] { load(1); }, 1, 3},
        {"open and load, two threads", [&] { load(2); }}},
       3);
  race_searches(large, folder, sought);
  if (simd::best_level() >= simd::Level::avx2) return;
  simd::set_level(simd::Level::avx2);
  race_searches(large, folder, sought);
}

}  // namespace thenar::bench
