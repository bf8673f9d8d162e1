#include <fmt/core.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "elastic/encode.hpp"
#include "gallery/cohort.hpp"
#include "gallery/record.hpp"
#include "gallery/shelf.hpp"
#include "manifest/presentations.hpp"
#include "measures.hpp"
#include "score/fusion.hpp"

namespace thenar::bench {
namespace {

using gallery::Sample;

constexpr std::size_t kEnrolled = 3;

// What each round sees of some stored samples.
struct Rounds {
  Rounds() = default;
  Rounds(const Template& probe, std::span<const Sample> samples) {
    constexpr std::size_t kBlock = elastic::SketchBlock::kSize;
    std::vector<elastic::SketchBlock> blocks(samples.size() / kBlock + 1);
    std::vector<elastic::Code> codes;
    for (const Sample& sample : samples) {
      blocks[codes.size() / kBlock].set(codes.size() % kBlock, sample.sketch);
      codes.push_back(sample.code);
    }
    const auto& [trait, framing, region, code] = probe.content();
    distances.resize(blocks.size() * kBlock);
    least_distances(elastic::sketch_views(region), blocks, distances);
    distances.resize(samples.size());
    prominences =
        gallery::upright_prominences(encode(region, trait, elastic::Pose::upright()), code.redundancy, codes);
  }

  std::vector<std::uint16_t> distances;
  std::vector<double> prominences;
};

struct Search {
  const Template* probe = nullptr;
  std::size_t hand = 0;
  std::vector<Sample> own;
  Rounds genuine;
  Rounds impostors;
  Score score;  ///< As a gallery gives it.
};

void run(Search& search, const std::vector<std::vector<Sample>>& enrolled) {
  std::vector<Sample> others;
  std::vector<elastic::Code> cohort;
  for (std::size_t hand = 0; hand < enrolled.size(); ++hand) {
    if (hand == search.hand || enrolled[hand].empty()) continue;
    others.insert(others.end(), enrolled[hand].begin(), enrolled[hand].end());
    if (cohort.size() < gallery::kCohortSize) cohort.push_back(enrolled[hand].back().code);
  }
  search.genuine = {*search.probe, search.own};
  search.impostors = {*search.probe, others};
  const Poses poses(search.probe->content());
  const auto own = gallery::Record{.samples = search.own}.codes(0, search.probe->trait());
  search.score = gallery::discounted(best_of(poses.scores(own)), poses.scores(cohort));
}

// The value that a share of all impostor pairs reach.
template <typename Value, typename Order>
Value cut(const std::vector<Search>& searches, std::vector<Value> Rounds::* values, double share,
          Order order) {
  std::vector<Value> all;
  for (const Search& search : searches) std::ranges::copy(search.impostors.*values, std::back_inserter(all));
  const auto nth = all.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(all.size()));
  std::ranges::nth_element(all, nth, order);
  return all.at(nth - all.begin());
}

}  // namespace

void measure_shortlist(const std::filesystem::path& manifest_file) {
  const Manifest manifest = Manifest::read(manifest_file);
  const Presentations read = read_presentations(manifest, {});
  std::vector<std::vector<std::size_t>> rows_of(manifest.hands);
  for (std::size_t row = 0; row < manifest.rows.size(); ++row)
    if (!read.refused[row]) rows_of[manifest.rows[row].hand_index].push_back(row);
  const auto first_samples = [&](const std::vector<std::size_t>& rows, std::optional<std::size_t> except) {
    std::vector<Sample> samples;
    for (const std::size_t row : rows)
      if (row != except && samples.size() < kEnrolled)
        samples.push_back(Sample::of(read.templates[row][0], 0));
    return samples;
  };

  // The probes are the later sessions, or each row in turn of a hand that has only one.
  std::vector<std::vector<Sample>> enrolled;
  std::vector<Search> searches;
  for (const auto& rows : rows_of) {
    for (const std::size_t row : rows) {
      const auto in_first_session = [&](std::size_t one) {
        return manifest.rows[one].session == manifest.rows[rows[0]].session;
      };
      if (rows.size() > 1 && (!in_first_session(row) || in_first_session(rows.back())))
        searches.push_back({&read.templates[row][0], enrolled.size(), first_samples(rows, row)});
    }
    enrolled.push_back(first_samples(rows, std::nullopt));
  }
  tbb::parallel_for_each(searches, [&](Search& search) { run(search, enrolled); });

  const int distance = cut(searches, &Rounds::distances, gallery::kSketchShare, std::less());
  const double prominence = cut(searches, &Rounds::prominences, gallery::kUprightShare, std::greater());
  const auto is_shortlisted = [&](const Search& search) {
    for (std::size_t i = 0; i < search.own.size(); ++i)
      if (search.genuine.distances[i] < distance && search.genuine.prominences[i] > prominence) return true;
    return false;
  };
  fmt::print("{}: {} of {} rows refused; {} searches\n", manifest_file.filename().string(),
             read.refusals.size(), manifest.rows.size(), searches.size());
  for (const std::size_t people : {400, 10'000, 1'000'000}) {
    const Score threshold = identification_threshold(people);
    const auto missed =
        std::ranges::count_if(searches, [&](const Search& search) { return search.score < threshold; });
    const auto lost = std::ranges::count_if(
        searches, [&](const Search& search) { return search.score >= threshold && !is_shortlisted(search); });
    fmt::print("  threshold {:g}, for {:>7} people: {} missed; the shortlist of a million loses {} more\n",
               threshold.value, people, missed, lost);
  }
}

}  // namespace thenar::bench
