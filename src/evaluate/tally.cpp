#include "evaluate/tally.hpp"

#include <algorithm>
#include <cmath>

#include "rates/error_rates.hpp"

namespace thenar {

void Tally::add(std::size_t probe_row, std::span<const Score> scores) {
  for (std::size_t nth = 0; nth < scores.size(); ++nth) {
    const std::size_t reference_row = pairing_.references()[nth];
    const bool genuine = pairing_.same_hand(probe_row, reference_row);
    (genuine ? genuine_ : impostor_).add(scores[nth]);
    const auto raise_best = [&](std::size_t row) {
      auto& best = genuine ? best_[row].genuine : best_[row].impostor;
      if (best < scores[nth]) best = scores[nth];
    };
    raise_best(probe_row);
    if (pairing_.symmetric()) raise_best(reference_row);
  }
}

void Tally::report(std::uint64_t genuine_attempts, Evaluation& evaluation) const {
  evaluation.genuine_pairs = genuine_.total();
  evaluation.impostor_pairs = impostor_.total();
  evaluation.eer = equal_error_rate(genuine_, impostor_);
  for (auto& at : evaluation.at_nominal_fmr) {
    const double nominal = std::pow(10.0, -at.exponent);
    if (!can_measure(impostor_, nominal)) continue;
    at.fnmr = fnmr_at_fmr(genuine_, impostor_, nominal);
    at.measured_fmr = share(impostor_.at_least({static_cast<double>(at.exponent)}), impostor_.total());
  }
  evaluation.rank1 =
      share(std::ranges::count_if(best_, [](const BestScores& best) { return best.genuine > best.impostor; }),
            std::ranges::count_if(best_, [](const BestScores& best) { return best.genuine.has_value(); }));
  const std::uint64_t matched = genuine_.at_least(evaluation.threshold);
  evaluation.at_threshold = {.fmr = share(impostor_.at_least(evaluation.threshold), impostor_.total()),
                             .fnmr = share(genuine_.total() - matched, genuine_.total()),
                             .frr = share(genuine_attempts - matched, genuine_attempts)};
}

}  // namespace thenar
