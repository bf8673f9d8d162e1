#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <fstream>

#include "base/file.hpp"
#include "gallery/content.hpp"
#include "gallery/made_up_hands.hpp"
#include "measures.hpp"
#include "race.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar::bench {

void time_bulk_enrolment(const std::filesystem::path& folder, std::size_t people) {
  // Saved templates cost far less to read than pictures, which is the harder case for the ratio.
  const auto file_of = [&](std::size_t nth) { return folder / "templates" / std::to_string(nth); };
  create_directories(folder / "templates");
  tbb::parallel_for(std::size_t{0}, people, [&](std::size_t nth) {
    if (exists(file_of(nth))) return;
    OutputFile saved(file_of(nth));
    saved.write(test::made_up({static_cast<std::uint32_t>(nth)}).to_bytes());
    saved.commit();
  });
  {
    std::ofstream manifest(folder / "bulk.csv");
    manifest << "hand,palm_crop\n";
    for (std::size_t nth = 0; nth < people; ++nth) manifest << fmt::format("{0},templates/{0}\n", nth);
  }
  const auto location = folder / fmt::format("bulk-{}.db", people);
  if (exists(location))
    throw std::runtime_error(location.string() + " is left from an earlier run; remove it");
  Gallery gallery = Gallery::open_or_create(location, folder / "key");
  BulkEnrollment loaded;
  const double enrolling = seconds_for([&] { loaded = Roster(folder / "bulk.csv").enroll_in(gallery); });
  fmt::print("Enrolled {} of {} in {:.1f} s\n", loaded.people, people, enrolling);
  const auto index = gallery.content().index.catch_up(gallery.content().vault.read().view);

  // Some of the same searches, each through as many people as were enrolled at its turn.
  constexpr std::size_t kSearches = 2000;
  const double searching = seconds_for([&] {
                             tbb::parallel_for(std::size_t{0}, kSearches, [&](std::size_t step) {
                               const std::size_t nth = step * people / kSearches;
                               keep(index.search(Probe(Template::load(file_of(nth))), 1,
                                                 gallery::kBriskSearch, static_cast<store::Version>(nth)));
                             });
                           }) *
                           static_cast<double>(people) / kSearches;
  fmt::print(
      "Making the probes and searching for each: {:.1f} s, from {} of them. Ratio {:.2f}, target 1.2\n",
      searching, kSearches, enrolling / searching);
}

}  // namespace thenar::bench
