#include "gallery/index.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "gallery/walks.hpp"

namespace thenar::gallery {

Index::Moment Index::catch_up(const View& view) {
  const std::scoped_lock one_at_a_time(catching_up_);
  const store::Header header = view.rows().header();
  if (std::tie(header.era, header.latest) <= std::tie(era_, version_)) return Moment(*this);
  if (std::exchange(era_, header.era) != header.era) clear();
  if (!owners_.empty())
    for (const store::Version version : view.rows().retired_since(version_)) retire(version);
  // Retired people leave gaps, which are scanned like codes. Past an eighth it pays to start again.
  constexpr std::size_t kGapsAlwaysKept = 1024;
  if (owners_.size() > (people_ + damaged_) * 9 / 8 + kGapsAlwaysKept) clear();

  for_each_code(view, version_, [&](const auto& row, const auto& record) { add(row, record); });
  version_ = header.latest;
  return Moment(*this);
}

void Index::add(const store::Record& row, const std::optional<Record>& record) try {
  Owner owner{row.version, row.id, {}, record ? Owner::State::current : Owner::State::damaged};
  std::ranges::transform(shelves_, owner.first.begin(), &Shelf::size);
  const std::scoped_lock lock(growing_);
  owners_.push_back(std::move(owner));
  version_ = row.version;
  ++(record ? people_ : damaged_);
  if (!record) return;
  for (const Sample& sample : record->samples)
    shelves_[index_of(sample.trait)].add(sample.code, sample.sketch, owners_.size() - 1);
} catch (const std::bad_alloc&) {
  // The person may be half in, and would never be read again. No store has this era, so all are.
  era_ = -1;
  throw;
}

void Index::retire(store::Version version) {
  const auto owner = std::ranges::lower_bound(owners_, version, {}, &Owner::version);
  if (owner == owners_.end() || owner->version != version || owner->state == Owner::State::retired) return;
  const std::scoped_lock no_moments(leaving_);
  --(owner->state == Owner::State::current ? people_ : damaged_);
  owner->state = Owner::State::retired;
  owner->id.clear();
  for (std::size_t shelf = 0; shelf < shelves_.size(); ++shelf)
    shelves_[shelf].erase(owner->first[shelf], first_code_after(version, shelf));
}

void Index::clear() {
  const std::scoped_lock no_moments(leaving_);
  owners_.clear();
  shelves_ = {};
  people_ = damaged_ = 0;
  version_ = start_;
}

std::size_t Index::first_code_after(store::Version version, std::size_t shelf) const {
  const auto next = std::ranges::upper_bound(owners_, version, {}, &Owner::version);
  return next == owners_.end() ? shelves_[shelf].size() : next->first[shelf];
}

Index::Moment::Moment(Index& index)
    : index_(index),
      nobody_leaves_(index.leaving_),
      shelves_(index.shelves_),
      people_(index.people_),
      damaged_(index.damaged_) {}

std::vector<Index::Hit> Index::Moment::search(const Probe& probe, std::size_t most, Effort effort,
                                              store::Version after) const {
  const Shelf& shelf = shelves_[index_of(probe.trait())];
  std::unique_lock lock(index_.growing_);
  const std::size_t first = std::min(index_.first_code_after(after, index_of(probe.trait())), shelf.size());
  lock.unlock();
  auto scored = shelf.search(probe, first, effort);
  const auto worse = [](const Shelf::Hit& a, const Shelf::Hit& b) {
    return std::tie(a.score, b.owner) < std::tie(b.score, a.owner);
  };
  std::ranges::make_heap(scored, worse);
  std::vector<Hit> hits;
  lock.lock();
  for (std::unordered_set<std::uint32_t> seen; hits.size() < most && !scored.empty(); scored.pop_back()) {
    std::ranges::pop_heap(scored, worse);
    const auto [owner, score] = scored.back();
    if (seen.insert(owner).second) hits.push_back({index_.owners_[owner].id, score});
  }
  return hits;
}

}  // namespace thenar::gallery
