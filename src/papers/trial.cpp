#include "papers/trial.hpp"

#include <algorithm>
#include <numeric>

#include "thenar/result.hpp"

namespace thenar::papers {

Rows all_rows(const Cohort& cohort) {
  Rows all;
  for (const Rows& rows : cohort) all.insert(all.end(), rows.begin(), rows.end());
  return all;
}

Rows Lots::shuffled(Rows rows) {
  for (std::size_t left = rows.size(); left > 1; --left) std::swap(rows[left - 1], rows[generator_() % left]);
  return rows;
}

TradeOff trade_off(std::span<const Claim> claims) {
  std::vector<std::pair<float, bool>> scores;
  for (const Claim& claim : claims) {
    for (const float score : claim.genuine.scores) scores.emplace_back(score, true);
    for (const float score : claim.impostor.scores) scores.emplace_back(score, false);
  }
  std::ranges::sort(scores);
  std::vector<TradeOff::Bin> bins;
  for (const auto& [score, genuine] : scores) {
    if (bins.empty() || bins.back().score != score) bins.push_back({score, 0, 0});
    ++(genuine ? bins.back().genuine : bins.back().impostor);
  }
  TradeOff curve(bins);
  if (!curve.equal_error_rate()) {
    throw Error(ErrorCode::too_few_captures,
                "the split leaves no genuine or no impostor capture to test: give more hands or captures");
  }
  return curve;
}

double least_error_threshold(const TradeOff& curve) {
  // The last step, at infinity, is no better than the first.
  const auto steps = std::span(curve.steps()).first(curve.steps().size() - 1);
  const auto error = [&](const TradeOff::Step& step) {
    return std::max(*curve.fmr(step), *curve.fnmr(step));
  };
  const auto first = std::ranges::min_element(steps, {}, error);
  const auto end =
      std::find_if(first, steps.end(), [&](const auto& step) { return error(step) > error(*first); });
  // A step's errors hold from just above the score before it.
  return std::midpoint((first == steps.begin() ? first : first - 1)->threshold, (end - 1)->threshold);
}

}  // namespace thenar::papers
