#include "gallery/shelf.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "elastic/match.hpp"
#include "score/calibration.hpp"

namespace thenar::gallery {
namespace {

using elastic::SketchBlock;

constexpr std::uint32_t kNobody = std::numeric_limits<std::uint32_t>::max();

// A chunk fills one huge page, which spares the loading half a thousand page faults.
constexpr std::size_t kChunkBytes = std::size_t{2} << 20;
constexpr std::size_t kChunkSize = 1792;

}  // namespace

struct Shelf::Chunk {
  // Straight from the kernel, which has cleared it: a constructor would do so again, and touch every page.
  // The first chunk of a shelf does without the huge page, since most shelves are small and short-lived.
  static std::shared_ptr<Chunk> make(bool huge) {
    static_assert(sizeof(Chunk) <= kChunkBytes && std::is_aggregate_v<Chunk>);
    void* mapped = mmap(nullptr, 2 * kChunkBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    const std::size_t before = kChunkBytes - reinterpret_cast<std::uintptr_t>(mapped) % kChunkBytes;
    std::byte* start = static_cast<std::byte*>(mapped) + before;
    munmap(mapped, before);
    if (before < kChunkBytes) munmap(start + kChunkBytes, kChunkBytes - before);
    if (huge) madvise(start, kChunkBytes, MADV_HUGEPAGE);
    // Codes are never to reach the disk in the clear, and a core dump is on the disk.
    madvise(start, kChunkBytes, MADV_DONTDUMP);
    return {reinterpret_cast<Chunk*>(start), [](Chunk* chunk) { munmap(chunk, kChunkBytes); }};
  }

  SketchBlock& block_at(std::size_t at) { return sketches[at / SketchBlock::kSize]; }

  std::array<SketchBlock, kChunkSize / SketchBlock::kSize> sketches;
  std::array<std::uint32_t, kChunkSize> owners;
  std::array<elastic::Code, kChunkSize> codes;
};

std::vector<double> upright_prominences(const elastic::Field& upright, int redundancy,
                                        std::span<const elastic::Code> codes) {
  std::vector<std::uint16_t> costs(codes.size(), elastic::Code::kBits);
  lower_costs(upright, codes, costs);
  std::vector<double> all(codes.size());
  std::ranges::transform(costs, codes, all.begin(), [&](int cost, const elastic::Code& code) {
    return prominence(elastic::similarity(cost), redundancy, code.redundancy);
  });
  return all;
}

void Shelf::add(const elastic::Code& code, const elastic::Sketch& sketch, std::uint32_t owner) {
  const std::size_t at = size_ % kChunkSize;
  if (at == 0) chunks_.push_back(Chunk::make(size_ > 0));
  Chunk& chunk = *chunks_.back();
  chunk.owners[at] = owner;
  chunk.codes[at] = code;
  last_sketches_.set(at % SketchBlock::kSize, sketch);
  if (++size_ % SketchBlock::kSize == 0) chunk.block_at(at) = std::exchange(last_sketches_, {});
}

void Shelf::erase(std::size_t first, std::size_t end) {
  for (std::size_t place = first; place < end; ++place) {
    Chunk& chunk = *chunks_[place / kChunkSize];
    const std::size_t at = place % kChunkSize;
    chunk.owners[at] = kNobody;
    chunk.codes[at] = {};
    const bool is_in_last = place / SketchBlock::kSize == size_ / SketchBlock::kSize;
    (is_in_last ? last_sketches_ : chunk.block_at(at)).set(at % SketchBlock::kSize, {});
  }
}

std::uint32_t Shelf::owner_at(std::size_t place) const {
  return chunks_[place / kChunkSize]->owners[place % kChunkSize];
}

template <typename Measure>
auto Shelf::measure(const Places& places, const Measure& of_codes) const {
  // Enough to spread the cost of arranging a pose, and few enough to stay in the cache.
  constexpr std::size_t kCodesPerTask = 128;
  decltype(of_codes(std::span<const elastic::Code>())) all(places.size());
  in_parts(places.size(), kCodesPerTask, [&](std::size_t first, std::size_t end) {
    std::vector<elastic::Code> codes;
    codes.reserve(end - first);
    for (std::size_t i = first; i < end; ++i)
      codes.push_back(chunks_[places[i] / kChunkSize]->codes[places[i] % kChunkSize]);
    std::ranges::copy(of_codes(codes), &all[first]);
  });
  return all;
}

Shelf::Places Shelf::nearest_sketches(const Probe& probe, std::size_t first, std::size_t wanted) const {
  using Histogram = std::array<std::uint32_t, elastic::Sketch::kBits + 1>;
  struct Scanned {
    std::array<std::uint16_t, kChunkSize> distances;
    Histogram counts;
    Places passed;
  };
  const auto views = elastic::sketch_views(probe.source().content().region);
  const std::size_t skipped = first / kChunkSize;
  const std::size_t count = chunks_.size() - skipped;
  const auto scanned = std::make_unique_for_overwrite<Scanned[]>(count);
  // Calls `visit(result, chunk, from, to)` with the places of each chunk that are searched.
  const auto for_each_chunk = [&](std::size_t per_task, const auto& visit) {
    in_parts(count, per_task, [&](std::size_t nth, std::size_t end) {
      for (; nth < end; ++nth) {
        const std::size_t start = (skipped + nth) * kChunkSize;
        visit(scanned[nth], skipped + nth, std::max(first, start) - start,
              std::min(size_ - start, kChunkSize));
      }
    });
  };
  for_each_chunk(2, [&](Scanned& result, std::size_t chunk, std::size_t from, std::size_t to) {
    const auto scan = [&](std::size_t block, std::span<const SketchBlock> blocks) {
      least_distances(views, blocks, std::span(result.distances).subspan(block * SketchBlock::kSize));
    };
    const std::size_t begin = from / SketchBlock::kSize;
    const std::size_t end = to / SketchBlock::kSize;
    scan(begin, std::span(chunks_[chunk]->sketches).subspan(begin, end - begin));
    if (to % SketchBlock::kSize != 0) scan(end, {&last_sketches_, 1});
    result.counts.fill(0);
    for (std::size_t at = from; at < to; ++at) ++result.counts[result.distances[at]];
  });

  Histogram counts{};
  for (std::size_t nth = 0; nth < count; ++nth)
    std::ranges::transform(counts, scanned[nth].counts, counts.begin(), std::plus());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const auto furthest = std::ranges::lower_bound(counts, wanted) - counts.begin();

  for_each_chunk(64, [&](Scanned& result, std::size_t chunk, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < to; ++at)
      if (result.distances[at] <= furthest && chunks_[chunk]->owners[at] != kNobody)
        result.passed.push_back(chunk * kChunkSize + at);
  });
  Places places;
  for (std::size_t nth = 0; nth < count; ++nth)
    places.insert(places.end(), scanned[nth].passed.begin(), scanned[nth].passed.end());
  return places;
}

Shelf::Places Shelf::nearest_upright(const Probe& probe, const Places& places, std::size_t wanted) const {
  if (places.size() <= wanted) return places;
  const auto prominences = measure(places, [&](std::span<const elastic::Code> codes) {
    return upright_prominences(probe.poses().upright(), probe.source().content().code.redundancy, codes);
  });
  Places best(places.size());
  std::iota(best.begin(), best.end(), 0);
  std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(wanted), std::greater(),
                           [&](std::size_t i) { return prominences[i]; });
  best.resize(wanted);
  for (std::uint32_t& i : best) i = places[i];
  return best;
}

std::vector<Shelf::Hit> Shelf::search(const Probe& probe, std::size_t first, Effort effort) const {
  Places places;
  if ((size_ - first) * Poses::count(probe.source().content().framing) <= effort.comparisons) {
    for (std::size_t place = first; place < size_; ++place)
      if (owner_at(place) != kNobody) places.push_back(place);
  } else {
    const auto basis = static_cast<double>(std::max(size_ - first, effort.as_if_holding));
    places = nearest_sketches(probe, first, static_cast<std::size_t>(kSketchShare * basis));
    places = nearest_upright(probe, places, static_cast<std::size_t>(kUprightShare * basis));
  }
  const auto scores =
      measure(places, [&](std::span<const elastic::Code> codes) { return probe.poses().scores(codes); });
  std::vector<Hit> hits(places.size());
  std::ranges::transform(places, scores, hits.begin(),
                         [&](std::size_t place, Score score) { return Hit{owner_at(place), score}; });
  return hits;
}

}  // namespace thenar::gallery
