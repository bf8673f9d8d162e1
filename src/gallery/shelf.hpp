#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "elastic/sketch.hpp"
#include "template/poses.hpp"
#include "thenar/compare.hpp"

namespace thenar::gallery {

/// A large shelf is searched in three rounds. Sketches pick this share of it...
inline constexpr double kSketchShare = 0.01;
/// ...of which the probe's upright pose picks this share of the shelf, to be scored in every pose.
inline constexpr double kUprightShare = 0.0005;

struct Effort {
  /// A shelf that takes no more comparisons than this is searched exhaustively.
  std::size_t comparisons;
  /// A shelf smaller than this passes on as many codes from each round as if it were this large.
  std::size_t as_if_holding;
};
/// Comparisons take about as long as the three rounds do on a million codes.
inline constexpr Effort kThoroughSearch = {.comparisons = 60'000, .as_if_holding = 400'000};
/// For work that searches once for every person. It misses no more than any search of a million does.
inline constexpr Effort kBriskSearch = {.comparisons = 600, .as_if_holding = 32'000};
inline constexpr Effort kExhaustiveSearch = {.comparisons = std::numeric_limits<std::size_t>::max()};

/// What the second round ranks by: the prominence of each code against the probe's upright pose.
std::vector<double> upright_prominences(const elastic::Field& upright, int redundancy,
                                        std::span<const elastic::Code> codes);

/// The codes of one trait, in the order in which they were added. A copy shares them and is only for
/// searching. It does not see later additions, so `add` may run beside its searches; `erase` may not.
class Shelf {
 public:
  struct Hit {
    std::uint32_t owner = 0;
    Score score;
  };

  std::size_t size() const { return size_; }
  void add(const elastic::Code& code, const elastic::Sketch& sketch, std::uint32_t owner);
  /// Overwrites codes, which keep their places.
  void erase(std::size_t first, std::size_t end);

  /// The exact scores of the likeliest codes from `first` on, or of all of them, in no order. On all cores.
  std::vector<Hit> search(const Probe& probe, std::size_t first, Effort effort) const;

 private:
  struct Chunk;
  using Places = std::vector<std::uint32_t>;

  std::uint32_t owner_at(std::size_t place) const;
  Places nearest_sketches(const Probe& probe, std::size_t first, std::size_t wanted) const;
  Places nearest_upright(const Probe& probe, const Places& places, std::size_t wanted) const;
  template <typename Measure>
  auto measure(const Places& places, const Measure& of_codes) const;

  std::vector<std::shared_ptr<Chunk>> chunks_;
  // The sketches that do not yet fill a block. A block is read whole, so a shared one is never added to.
  elastic::SketchBlock last_sketches_;
  std::size_t size_ = 0;
};

}  // namespace thenar::gallery
