#include "papers/thermal_stack/verifier.hpp"

#include <algorithm>
#include <map>
#include <opencv2/core.hpp>

#include "base/parallel.hpp"
#include "papers/thermal_stack/optimal_on_set.hpp"

namespace thenar::papers::thermal_stack {
namespace {

Signal quantised(const Row& row, float low, float step) {
  Signal signal;
  cv::Mat(row, false).convertTo(signal, CV_8U, 1 / step, -low / step);
  return signal;
}

// In random order, but with the sessions taking turns.
Rows in_turns(const Rows& rows, Sessions sessions, Lots& lots) {
  std::map<int, std::size_t> seen;
  Cohort turns(rows.size());
  for (const int row : lots.shuffled(rows)) turns[seen[sessions[row]]++].push_back(row);
  return all_rows(turns);
}

// Moves the first `count` rows out.
Rows take(Rows& rows, int count) {
  Rows taken(rows.begin(), rows.begin() + count);
  rows.erase(rows.begin(), rows.begin() + count);
  return taken;
}

std::vector<Claim> split_in_thirds(Sessions sessions, const Cohort& cohort, std::uint64_t seed) {
  Lots lots(seed);
  std::vector<Claim> claims;
  for (int hand = 0; hand < std::ssize(cohort); ++hand) {
    if (cohort[hand].empty()) continue;
    Rows rows = in_turns(cohort[hand], sessions, lots);
    const int count = static_cast<int>(rows.size());
    const int third = count / 3;
    claims.push_back({.hand = hand,
                      .references = take(rows, count - 2 * third),
                      .filter_rows = take(rows, third),
                      .threshold_rows = rows});
  }
  return claims;
}

std::vector<Claim> score_claims(const cv::Mat1f& features, std::vector<Claim> claims,
                                std::span<const Enrolment> enrolments, const Cohort& probes) {
  in_parallel(claims.size(), [&](std::size_t nth) {
    for (int hand = 0; hand < std::ssize(probes); ++hand) {
      auto& [rows, scores] = hand == claims[nth].hand ? claims[nth].genuine : claims[nth].impostor;
      for (const int row : probes[hand]) {
        rows.push_back(row);
        scores.push_back(enrolments[nth].score(features[row]));
      }
    }
  });
  return claims;
}

struct Training {
  std::vector<Enrolment> enrolments;  // One for each claim.
  Trial trial;
};

Training train_claims(const cv::Mat1f& features, const std::vector<Claim>& claims, int filter_window) {
  Cohort fitted;
  Cohort threshold_rows(claims.back().hand + 1);
  for (const Claim& claim : claims) {
    fitted.insert(fitted.end(), {claim.references, claim.filter_rows});
    threshold_rows[claim.hand] = claim.threshold_rows;
  }
  const Population population(features, all_rows(fitted));
  Training training{std::vector<Enrolment>(claims.size())};
  in_parallel(claims.size(), [&](std::size_t nth) {
    Enrolment& enrolment = training.enrolments[nth] =
        Enrolment::train(features, claims[nth], population, filter_window);
    float errors = 0;
    for (const Claim& other : claims) {
      if (other.hand != claims[nth].hand) errors -= enrolment.score(features[other.references.front()]);
    }
    enrolment.unit = std::max(errors / static_cast<float>(claims.size() - 1), 1e-3F);
  });
  training.trial.claims = score_claims(features, claims, training.enrolments, threshold_rows);
  training.trial.threshold = least_error_threshold(trade_off(training.trial.claims));
  return training;
}

Trials train_and_test(const cv::Mat1f& features, const std::vector<Claim>& claims, const Cohort& test,
                      int filter_window) {
  Training training = train_claims(features, claims, filter_window);
  Trial tested{score_claims(features, claims, training.enrolments, test), training.trial.threshold};
  return {std::move(training.trial), std::move(tested)};
}

}  // namespace

Enrolment Enrolment::train(const cv::Mat1f& features, const Claim& claim, const Population& population,
                           int filter_window) {
  const Rows own = all_rows({claim.references, claim.filter_rows});
  Enrolment enrolment{variation_ratios(features, own, population)};
  std::vector<float> values;
  for (const int row : own)
    std::ranges::copy(integrate(features[row], enrolment.weights), std::back_inserter(values));
  const auto [low, high] = std::ranges::minmax(values);
  enrolment.low = low;
  enrolment.step = std::max(high - low, 1e-6F) / 255;

  Row mean{};
  const std::size_t references = filter_window == 0 ? own.size() : claim.references.size();
  for (std::size_t i = 0; i < references * kRowLength; ++i)
    mean[i % kRowLength] += values[i] / static_cast<float>(references);
  enrolment.mean_row = quantised(mean, enrolment.low, enrolment.step);
  if (filter_window == 0) return enrolment;

  std::vector<Signal> observed;
  for (const int row : claim.filter_rows) observed.push_back(enrolment.signal_of(features[row]));
  enrolment.filter =
      StackFilter::from_on_set(optimal_on_set(pattern_costs(observed, enrolment.mean_row, filter_window)));
  return enrolment;
}

Signal Enrolment::signal_of(const float* features) const {
  return quantised(integrate(features, weights), low, step);
}

float Enrolment::score(const float* features) const {
  // The compiler vectorises this, and cv::norm does not.
  const Signal filtered = filter.apply(signal_of(features));
  int error = 0;
  for (int i = 0; i < kRowLength; ++i) error += std::abs(filtered[i] - mean_row[i]);
  return -static_cast<float>(static_cast<double>(error) / kRowLength) / unit;
}

Verifier Verifier::train(const cv::Mat1f& features, Sessions sessions, const Cohort& cohort,
                         const MethodOptions& options) {
  Training training = train_claims(features, split_in_thirds(sessions, cohort, options.seed),
                                   options.thermal_stack.filter_window);
  return {std::move(training.enrolments), training.trial.threshold};
}

Trials split_and_test(const cv::Mat1f& features, Sessions sessions, const Cohort& cohort,
                      const MethodOptions& options) {
  Lots lots(options.seed);
  std::vector<Claim> claims;
  Cohort test(cohort.size());
  for (int hand = 0; hand < std::ssize(cohort); ++hand) {
    if (cohort[hand].empty()) continue;
    Rows& rows = test[hand] = in_turns(cohort[hand], sessions, lots);
    const int sixth = (static_cast<int>(rows.size()) + 2) / 6;
    // A mean and a filter need two rows each as soon as they can be spared.
    const int fitted = std::max(sixth, rows.size() >= 6 ? 2 : 1);
    claims.push_back({.hand = hand,
                      .references = take(rows, fitted),
                      .filter_rows = take(rows, fitted),
                      .threshold_rows = take(rows, sixth)});
  }
  return train_and_test(features, claims, test, options.thermal_stack.filter_window);
}

Trials hold_out(const cv::Mat1f& features, Sessions sessions, const Fold& fold,
                const MethodOptions& options) {
  return train_and_test(features, split_in_thirds(sessions, fold.training, options.seed), fold.test,
                        options.thermal_stack.filter_window);
}

}  // namespace thenar::papers::thermal_stack
