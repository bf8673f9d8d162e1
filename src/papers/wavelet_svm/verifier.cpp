#include "papers/wavelet_svm/verifier.hpp"

#include <opencv2/core.hpp>
#include <opencv2/core/hal/hal.hpp>

#include "base/parallel.hpp"
#include "papers/wavelet_svm/folds.hpp"

namespace thenar::papers::wavelet_svm {
namespace {

enum class Impostors { as_many_as_genuine, all };

void test_fold(const cv::Mat1f& features, const Fold& fold, int number, Impostors impostors,
               const WaveletSvmParameters& parameters, Lots& lots, std::vector<Claim>& claims) {
  const cv::Mat1f scaled = Scaling::fit(features, all_rows(fold.training)).apply(features);
  const Kernel kernel = search_kernel(scaled, fold.training, parameters, lots);
  const std::size_t first = claims.size();
  for (int hand = 0; hand < std::ssize(fold.test); ++hand) {
    const std::size_t own = fold.test[hand].size();
    if (own == 0) continue;
    if (auto claim =
            draw_claim(fold, hand, impostors == Impostors::all ? std::nullopt : std::optional(own), lots))
      claims.emplace_back(std::move(*claim)).fold = number;
  }
  in_parallel(claims.size() - first, [&](std::size_t nth) {
    Claim& claim = claims[first + nth];
    claim = std::move(score_claim(scaled, claim, {&kernel, 1}).front());
  });
}

}  // namespace

Scaling Scaling::fit(const cv::Mat1f& features, const Rows& rows) {
  cv::Mat low = features.row(rows.front()).clone();
  cv::Mat high = low.clone();
  for (const int row : rows) {
    cv::min(low, features.row(row), low);
    cv::max(high, features.row(row), high);
  }
  // Features are whole numbers, so this changes only a range of zero.
  return {low, cv::Mat(1 / cv::max(high - low, 1))};
}

cv::Mat1f Scaling::apply(const cv::Mat1f& features) const {
  cv::Mat1f scaled(features.size());
  for (int row = 0; row < features.rows; ++row) {
    for (int i = 0; i < features.cols; ++i) scaled(row, i) = (features(row, i) - low(0, i)) * gain(0, i);
  }
  return scaled;
}

Verifier Verifier::train(const cv::Mat1f& features, const Cohort& cohort, const MethodOptions& options) {
  Verifier verifier{Scaling::fit(features, all_rows(cohort))};
  verifier.samples = verifier.scaling.apply(features);
  Lots lots(options.seed);
  const Kernel kernel = search_kernel(verifier.samples, cohort, options.wavelet_svm, lots);
  const Fold fold{cohort, Cohort(cohort.size())};
  for (int hand = 0; hand < std::ssize(cohort); ++hand)
    verifier.hands.push_back({samples_of(draw_claim(fold, hand, 0, lots).value())});
  in_parallel(cohort.size(), [&](std::size_t hand) {
    auto& [rows, machine] = verifier.hands[hand];
    machine = Machine::train(squared_distances(verifier.samples, rows, rows),
                             static_cast<int>(cohort[hand].size()), kernel);
  });
  return verifier;
}

float Verifier::score(int hand, const cv::Mat1f& features) const {
  const cv::Mat1f probe = scaling.apply(features);
  std::vector<float> distances;
  for (const int row : hands[hand].samples)
    distances.push_back(cv::hal::normL2Sqr_(probe[0], samples[row], probe.cols));
  return hands[hand].machine.decide(distances);
}

Trial cross_validate(const cv::Mat1f& features, const Cohort& cohort, const MethodOptions& options) {
  const int count = fold_count(cohort, options.wavelet_svm.folds);
  Lots lots(options.seed);
  Trial trial;
  int number = 0;
  for (const Fold& fold : deal_folds(cohort, count, lots))
    test_fold(features, fold, number++, Impostors::as_many_as_genuine, options.wavelet_svm, lots,
              trial.claims);
  return trial;
}

Trial hold_out(const cv::Mat1f& features, const Fold& fold, const MethodOptions& options) {
  Lots lots(options.seed);
  Trial trial;
  test_fold(features, fold, 0, Impostors::all, options.wavelet_svm, lots, trial.claims);
  return trial;
}

}  // namespace thenar::papers::wavelet_svm
