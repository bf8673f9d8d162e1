#pragma once

#include "papers/thermal_stack/stack_filter.hpp"
#include "papers/thermal_stack/weights.hpp"
#include "thenar/method.hpp"

namespace thenar::papers::thermal_stack {

/// A capture each for the template, the filter and the threshold, and in the paper's protocol one to test.
inline constexpr int kLeastTrainingCaptures = 3;
inline constexpr int kLeastCaptures = 4;
inline constexpr int kLeastHands = 2;

/// A number for the session of each row. A hand's rows are drawn from its sessions in turn, since the five
/// of a template in the paper could hardly all come from one.
using Sessions = std::span<const int>;

/// §VIII: what is kept of one hand.
struct Enrolment {
  /// The weights come from the claim's references and filter rows together, and so does the template if
  /// there is no filter to design.
  static Enrolment train(const cv::Mat1f& features, const Claim& claim, const Population& population,
                         int filter_window);

  /// A capture's dominant point row in 256 levels.
  Signal signal_of(const float* features) const;
  /// Minus the mean absolute error between the filtered row and the template, in `unit`s.
  float score(const float* features) const;

  Weights weights{};
  float low = 0;   ///< The value of level 0.
  float step = 1;  ///< From one level to the next.
  Signal mean_row;
  StackFilter filter;
  /// The mean error of other hands' training rows, so that one threshold suits every hand's weights.
  float unit = 1;
};

struct Verifier {
  /// On all the rows of a cohort, a third for each purpose.
  static Verifier train(const cv::Mat1f& features, Sessions sessions, const Cohort& cohort,
                        const MethodOptions& options);

  float score(int hand, const cv::Mat1f& features) const { return hands[hand].score(features[0]); }
  double threshold() const { return trained_threshold; }

  std::vector<Enrolment> hands;
  double trained_threshold = 0;
};

/// Each hand against the threshold rows of all (§VII; figure 11a), and then against the test rows of all at
/// the threshold that this gave (figure 11b).
struct Trials {
  Trial training;
  Trial test;
};

/// The paper's protocol: a hand's rows are split at random, 30 of them as 5, 5, 5 and 15, and 7 as 2, 2, 1
/// and 2. The split depends on the cohort, the sessions and the seed alone.
Trials split_and_test(const cv::Mat1f& features, Sessions sessions, const Cohort& cohort,
                      const MethodOptions& options);

/// Trains on one part as `Verifier::train` does, and tests on the other.
Trials hold_out(const cv::Mat1f& features, Sessions sessions, const Fold& fold, const MethodOptions& options);

}  // namespace thenar::papers::thermal_stack
