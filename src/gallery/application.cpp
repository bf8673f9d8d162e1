#include "gallery/application.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace thenar::gallery {
namespace {

bool are_same(const Template& one, const Template& other) {
  return one.trait() == other.trait() && one.content().region.pixels == other.content().region.pixels;
}

Refusal too_many_samples() {
  return {RefusalReason::too_many_samples,
          fmt::format("A hand holds at most {} samples of each trait: give fewer, or enrol a replacement.",
                      kMaxSamples)};
}

}  // namespace

bool holds(std::span<const Template> held, const Template& sample) {
  return std::ranges::any_of(held, [&](const Template& other) { return are_same(sample, other); });
}

Application::Application(std::string_view id, std::span<const Template> samples, bool allow_duplicate)
    : id_(id), allow_duplicate_(allow_duplicate) {
  check_id(id);
  if (samples.empty()) throw Error(ErrorCode::invalid_argument, "there are no samples to enrol");
  std::vector<Template> distinct;
  for (const Template& sample : samples) {
    if (!holds(distinct, sample)) distinct.push_back(sample);
    too_many_ = std::cmp_greater(std::ranges::count(distinct, sample.trait(), &Template::trait), kMaxSamples);
    if (too_many_) return;
  }
  for (const Template& sample : distinct) {
    probes_.emplace_back(sample);
    samples_.push_back(Sample::of(sample, 0));
  }
}

// Samples may differ in pose, so it is enough that matches link them all.
std::optional<Refusal> Application::inconsistency(Judge& judge) const {
  for (const Trait trait : kTraits) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < samples_.size(); ++i)
      if (samples_[i].trait == trait) order.push_back(i);
    if (order.empty()) continue;
    auto unlinked = order.begin() + 1;
    for (auto linked = order.begin(); linked != unlinked; ++linked) {
      unlinked = std::partition(unlinked, order.end(), [&](std::size_t other) {
        return judge.score(probes_[*linked], {&samples_[other].code, 1}, id_) >= threshold_for(kDefaultFmr);
      });
    }
    if (unlinked == order.end()) continue;
    return Refusal{RefusalReason::inconsistent_samples,
                   fmt::format("Of the {} {} samples, {} did not match the first: capture one hand only, "
                               "held the same way each time.",
                               order.size(), name_of(trait), order.end() - unlinked)};
  }
  return std::nullopt;
}

std::optional<Refusal> Application::duplication(Judge& judge, const Index::Moment& index, Effort effort,
                                                store::Version after) const {
  const auto rivals = judge.rivals(probes_, id_, identification_threshold(people_), index, effort, after);
  if (rivals.empty()) return std::nullopt;
  return Refusal{RefusalReason::duplicate,
                 fmt::format("This hand is already enrolled as \"{}\" (score {:g}): use that id, remove it, "
                             "or allow the duplicate.",
                             rivals.front().id, rivals.front().score.value)};
}

std::optional<Result<Enrollment>> Application::screen(Gallery::Content& gallery, EnrollAs as, Effort effort) {
  if (too_many_) return too_many_samples();
  const auto [rows, view] = gallery.vault.read();
  if (const auto person = as == EnrollAs::replacement ? std::nullopt : view.find(id_)) {
    if (std::ranges::all_of(probes_,
                            [&](const Probe& probe) { return holds(person->templates, probe.source()); }))
      return Enrollment{person->summary()};
  }
  Judge judge(view);
  if (const auto refusal = inconsistency(judge)) return *refusal;
  screened_ = rows->header().latest;
  screened_era_ = rows->header().era;
  if (allow_duplicate_) return std::nullopt;
  const auto index = gallery.index.catch_up(view);
  people_ = index.people();
  if (const auto refusal = duplication(judge, index, effort, 0)) return *refusal;
  return std::nullopt;
}

// Every trait that both have must match, or one trait of a hand would vouch for a stranger's other.
bool Application::shows(Judge& judge, const Record& person, int hand) const {
  bool compared = false;
  for (const Trait trait : kTraits) {
    const auto codes = person.codes(hand, trait);
    if (codes.empty() || std::ranges::count(samples_, trait, &Sample::trait) == 0) continue;
    compared = true;
    const auto matches = [&](const Probe& probe) {
      return probe.trait() == trait && judge.score(probe, codes, id_) >= threshold_for(kDefaultFmr);
    };
    if (std::ranges::none_of(probes_, matches)) return false;
  }
  return compared;
}

Result<int> Application::choose_hand(Judge& judge, const Record& person, EnrollAs as) const {
  if (person.samples.empty()) return 0;
  for (int hand = 0; hand < person.hands(); ++hand)
    if (shows(judge, person, hand)) return hand;

  const auto refusal = [&](std::string_view advice) {
    return Refusal{RefusalReason::different_hand, fmt::format("\"{}\" is enrolled {}.", id_, advice)};
  };
  const auto is_given = [&](Trait trait) { return std::ranges::count(samples_, trait, &Sample::trait) > 0; };
  const auto* const lacking =
      std::ranges::find_if(kTraits, [&](Trait trait) { return person.needs(trait) && !is_given(trait); });
  const bool comparable =
      std::ranges::any_of(kTraits, [&](Trait trait) { return person.has(trait) && is_given(trait); });
  if (lacking != kTraits.end() && (as == EnrollAs::other_hand || !comparable))
    return refusal(fmt::format("with a {0}: give this hand's {0} too", name_of(*lacking)));
  if (person.hands() == kMaxHands)
    return refusal("with two other hands: check the id, or enrol a replacement");
  if (as != EnrollAs::other_hand)
    return refusal(
        "with a different hand: check the id, or say that this is the other hand or a replacement");
  return person.hands();
}

Result<Application::Change> Application::decide(const View& view, Index& recent, EnrollAs as) const {
  if (view.rows().header().era != screened_era_)
    throw Error(ErrorCode::gallery_unavailable, "the gallery was restored during the enrolment; try again");
  Judge judge(view);
  if (!allow_duplicate_) {
    if (const auto refusal = duplication(judge, recent.catch_up(view), kBriskSearch, screened_))
      return *refusal;
  }
  Change change{(as == EnrollAs::replacement ? std::nullopt : view.find(id_)).value_or(Record{id_})};
  Record& person = change.record;
  const auto hand = choose_hand(judge, person, as);
  if (!hand) return hand.refusal();
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (holds(person.templates, probes_[i].source())) continue;
    person.templates.push_back(probes_[i].source());
    person.samples.emplace_back(samples_[i]).hand = *hand;
    ++change.added;
  }
  for (const Trait trait : kTraits)
    if (person.codes(*hand, trait).size() > kMaxSamples) return too_many_samples();
  return change;
}

}  // namespace thenar::gallery
