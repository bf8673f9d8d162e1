#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "thenar/rate.hpp"

namespace thenar {

/// How many times each person was drawn. Pairs that share a person are not independent, so intervals come
/// from drawing people, and a pair counts as often as its people were drawn.
using Draws = std::span<const float>;

using Figures = std::vector<std::optional<double>>;

struct Interval {
  double low;
  double high;
};

/// The central 95% of each of the figures that `measure` gives, over many draws of `people` people with
/// replacement. The draws are the same in every run. `measure` is called from all cores. A figure that no
/// draw gave has no interval, and nor has any when there are fewer than two people.
std::vector<std::optional<Interval>> resample_people(std::size_t people,
                                                     const std::function<Figures(Draws)>& measure);

/// The rate that would give no error in so many independent trials one time in twenty: about 3 / `trials`.
double unseen_rate(std::uint64_t trials);

/// A share of `trials` with its interval, which is widened to what so many trials cannot rule out.
Rate as_rate(double value, std::optional<Interval> interval, std::uint64_t trials);

/// A share of trials that each belong to one person.
class ShareByPerson {
 public:
  void add(std::uint32_t person, std::uint64_t part, std::uint64_t whole);

  std::uint64_t part() const { return total_.part; }
  std::uint64_t whole() const { return total_.whole; }
  std::size_t people() const { return counts_.size(); }
  std::optional<double> under(Draws draws) const;

 private:
  struct Count {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;
  };

  std::map<std::uint32_t, Count> counts_;
  Count total_;
};

}  // namespace thenar
