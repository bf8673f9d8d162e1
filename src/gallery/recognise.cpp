#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "gallery/content.hpp"
#include "gallery/judge.hpp"
#include "score/calibration.hpp"

namespace thenar {
namespace {

std::vector<Probe> probes_of(std::span<const Template> captures) {
  if (captures.empty()) throw Error(ErrorCode::invalid_argument, "there is no capture to recognise");
  for (const Trait trait : gallery::kTraits) {
    if (std::ranges::count(captures, trait, &Template::trait) > 1)
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("give one {} capture, not several", name_of(trait)));
  }
  return {captures.begin(), captures.end()};
}

// The best `top` by each trait, and any others who might match once the traits are fused or the sensor's
// share is taken out.
std::set<std::string> shortlist(const gallery::Index::Moment& index, std::span<const Probe> probes,
                                std::size_t top, Score threshold) {
  constexpr std::size_t kSpare = 32;
  // A fused score is less than the sum of its parts, so the better part is over half of it.
  const Score least{threshold.value / static_cast<double>(probes.size())};
  std::set<std::string> ids;
  for (const Probe& probe : probes) {
    const auto hits = index.search(probe, top + kSpare, gallery::kThoroughSearch);
    for (std::size_t rank = 0; rank < hits.size() && (rank < top || hits[rank].score >= least); ++rank)
      ids.insert(hits[rank].id);
  }
  return ids;
}

}  // namespace

Score identification_threshold(std::size_t people, double fmr) {
  // Each person is another chance for a stranger, however the chances depend on each other.
  const double each = kFalseIdentificationRate / static_cast<double>(std::max<std::size_t>(people, 1));
  // Rounded up to a step of the score, but not by the logarithm's own rounding.
  const Score shared{std::ceil(threshold_for(each).value * kScoreStepsPerUnit - 1e-6) / kScoreStepsPerUnit};
  return std::max(shared, threshold_for(fmr));
}

Comparison Gallery::verify(std::string_view id, std::span<const Template> probe, double fmr) const {
  check_id(id);
  const Score threshold = threshold_for(fmr);
  const auto probes = probes_of(probe);
  const auto [rows, view] = content_->vault.read({.person = id});
  gallery::Judge judge(view);
  // Before the person is looked up, so that an unknown id takes nearly as long as a known one.
  for (const Probe& each : probes) judge.cohort_of(each);
  const auto [comparison, missing] = judge.verdict(probes, view.get(id), threshold);
  if (missing) {
    throw Error(
        ErrorCode::trait_mismatch,
        fmt::format("\"{}\" is enrolled with a {} capture, and must present one", id, name_of(*missing)));
  }
  return comparison;
}

Identification Gallery::identify(std::span<const Template> probe, const IdentifyOptions& options) const {
  if (options.top < 1 || options.top > kMaxCandidates) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the number of candidates must be from 1 to {}", kMaxCandidates));
  }
  const auto probes = probes_of(probe);
  const auto [rows, view] = content_->vault.read();
  const auto index = content_->index.catch_up(view);
  Identification found{.people = index.people(), .damaged = index.damaged()};
  found.threshold = identification_threshold(found.people, options.fmr);

  gallery::Judge judge(view);
  for (const std::string& id : shortlist(index, probes, options.top, found.threshold)) {
    const auto [person, damaged] = view.look_up(id);
    found.damaged += damaged ? 1 : 0;
    if (!person) continue;
    const auto [comparison, missing] = judge.verdict(probes, *person, found.threshold);
    found.candidates.push_back({id, comparison.score, missing});
  }
  std::ranges::stable_sort(found.candidates, std::greater(), &Candidate::score);
  // Only the best may be named, even if it lacks a trait: the next best is then most likely someone else.
  if (!found.candidates.empty()) {
    const Candidate& best = found.candidates.front();
    if (!best.missing && best.score >= found.threshold) found.match = best.id;
  }
  found.candidates.resize(std::min(found.candidates.size(), options.top));
  return found;
}

}  // namespace thenar
