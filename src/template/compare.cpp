#include "thenar/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "score/fusion.hpp"
#include "template/poses.hpp"

namespace thenar {
namespace {

const Template* template_of(Trait trait, std::span<const Template> side) {
  if (std::ranges::count(side, trait, &Template::trait) > 1) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("one side of the comparison has more than one {} template", name_of(trait)));
  }
  const auto found = std::ranges::find(side, trait, &Template::trait);
  return found == side.end() ? nullptr : &*found;
}

std::optional<Score> score_of(Trait trait, std::span<const Template> reference,
                              std::span<const Template> probe) {
  const Template* stored = template_of(trait, reference);
  const Template* fresh = template_of(trait, probe);
  if (stored == nullptr && fresh == nullptr) return std::nullopt;
  if (stored == nullptr || fresh == nullptr) {
    throw Error(ErrorCode::trait_mismatch,
                fmt::format("only one side of the comparison has a {} template", name_of(trait)));
  }
  return Probe(*fresh).score(*stored);
}

}  // namespace

Probe::Probe(const Template& capture)
    : source_(capture), poses_(std::make_shared<const Poses>(capture.content())) {}

Score Probe::score(const Template& reference) const { return scores({&reference, 1}).front(); }

std::vector<Score> Probe::scores(std::span<const Template> references) const {
  // Enough to spread the cost of arranging each pose, and few enough to stay in the cache.
  constexpr std::size_t kBatch = 256;
  std::vector<Score> all;
  all.reserve(references.size());
  std::vector<elastic::Code> codes;
  for (const Template& reference : references) {
    if (reference.trait() != trait()) {
      throw Error(ErrorCode::trait_mismatch, fmt::format("a {} cannot be compared with a {}",
                                                         name_of(trait()), name_of(reference.trait())));
    }
    codes.push_back(reference.content().code);
    if (codes.size() < kBatch && &reference != &references.back()) continue;
    std::ranges::copy(poses_->scores(codes), std::back_inserter(all));
    codes.clear();
  }
  return all;
}

Comparison compare(const Template& reference, const Template& probe, double fmr) {
  return compare(std::span(&reference, 1), std::span(&probe, 1), fmr);
}

Comparison compare(std::span<const Template> reference, std::span<const Template> probe, double fmr) {
  Comparison comparison{.threshold = threshold_for(fmr)};
  const auto& palm = comparison.palm = score_of(Trait::palm, reference, probe);
  const auto& vein = comparison.vein = score_of(Trait::vein, reference, probe);
  if (!palm && !vein) throw Error(ErrorCode::invalid_argument, "there are no templates to compare");
  comparison.score = fuse_given(palm, vein);
  comparison.match = comparison.score >= comparison.threshold;
  return comparison;
}

}  // namespace thenar
