#include "experiments/study.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "papers/features.hpp"
#include "papers/options.hpp"
#include "papers/thermal_stack/verifier.hpp"
#include "papers/wavelet_svm/folds.hpp"
#include "papers/wavelet_svm/verifier.hpp"

namespace thenar::papers {

Needs Needs::of(PaperMethod method) {
  if (method == PaperMethod::wavelet_svm)
    return {method, wavelet_svm::kLeastHands, wavelet_svm::kLeastCaptures};
  return {method, thermal_stack::kLeastHands, thermal_stack::kLeastCaptures};
}

Study::Study(const std::filesystem::path& file, PictureKind pictures, const MethodOptions& options)
    : manifest(Manifest::read(file, pictures)), hands(manifest.hands) {
  check(options);
  if (manifest.rows.size() > kMaxMethodRows || manifest.hands > kMaxMethodHands) {
    throw manifest.fault(
        0,
        fmt::format("a paper's method takes at most {} rows of {} hands, and this has {} of {}",
                    kMaxMethodRows, kMaxMethodHands, manifest.rows.size(), manifest.hands),
        ErrorCode::too_large);
  }
  for (std::size_t column = 0; column < manifest.columns.size(); ++column) {
    if (uses(options, manifest.columns[column].trait)) columns.push_back(column);
  }
  if (columns.empty()) throw manifest.fault(0, missing_trait(options), ErrorCode::trait_mismatch);
  if (const int most = wavelet_svm::most_captures(usable({}));
      options.method == PaperMethod::wavelet_svm && most > static_cast<int>(kMaxSvmCaptures)) {
    throw manifest.fault(
        0,
        fmt::format("wavelet-svm takes at most {} rows of one hand, and this has {}", kMaxSvmCaptures, most),
        ErrorCode::too_large);
  }
  std::map<std::string, int> numbers;
  for (const Manifest::Row& row : manifest.rows) {
    hands[row.hand_index] = row.hand;
    sessions.push_back(numbers.try_emplace(row.session, numbers.size()).first->second);
  }
}

Capture Study::capture(std::size_t row, std::size_t column) const {
  const auto [trait, framing] = manifest.columns[column];
  return {trait, Image::read(manifest.path_of(manifest.rows[row], column)), framing};
}

RefusedRow Study::refusal(std::size_t row, std::size_t column, const Refusal& refusal) const {
  return {manifest.rows[row].line, manifest.path_of(manifest.rows[row], column), refusal};
}

Cohort Study::usable(const std::vector<bool>& refused) const {
  Cohort cohort(hands.size());
  for (int row = 0; row < std::ssize(manifest.rows); ++row) {
    if (refused.empty() || !refused[row]) cohort[manifest.rows[row].hand_index].push_back(row);
  }
  return cohort;
}

std::vector<std::string> Study::leave_out_scarce(Cohort& cohort, const Needs& needs) const {
  std::vector<std::string> scarce;
  for (std::size_t hand = 0; hand < cohort.size(); ++hand) {
    if (std::ssize(cohort[hand]) >= needs.captures) continue;
    cohort[hand].clear();
    scarce.push_back(hands[hand]);
  }
  if (const auto left = std::ssize(cohort) - std::ssize(scarce); left < needs.hands) {
    throw manifest.fault(
        0,
        fmt::format(
            "{} needs {} hands or more with at least {} usable captures each to train on, and found {}",
            name_of(needs.method), needs.hands, needs.captures, left),
        ErrorCode::too_few_captures);
  }
  return scarce;
}

void FeatureTable::set(std::size_t row, const cv::Mat1f& features) {
  std::call_once(sized_, [&] {
    matrix_ = cv::Mat1f::zeros(static_cast<int>(rows_), static_cast<int>(features.total()));
  });
  features.reshape(1, 1).copyTo(matrix_.row(static_cast<int>(row)));
}

StudyFeatures read_features(const Study& study, const MethodOptions& options,
                            const EvaluationProgress& progress) {
  FeatureTable table(study.manifest.rows.size());
  std::atomic<std::size_t> default_engine_regions = 0;
  RowRefusals refusals =
      read_rows(study.manifest, progress, [&](std::size_t row) -> std::optional<RefusedRow> {
        Regions regions;
        bool by_default_engine = false;
        for (const std::size_t column : study.columns) {
          const Capture capture = study.capture(row, column);
          const auto region = region_of(capture, options);
          if (!region) return study.refusal(row, column, region.refusal());
          regions.of(capture.trait) = region->pixels;
          by_default_engine |= region->source == RegionSource::default_engine;
        }
        Trace none;
        table.set(row, features_of(regions, options, none));
        default_engine_regions += by_default_engine ? 1 : 0;
        return std::nullopt;
      });
  return {std::move(refusals), table.matrix(), default_engine_regions};
}

MeasuredRates rates_of(const Trial& trial) {
  const TradeOff curve = trade_off(trial.claims);
  const TradeOff::Step& step = curve.at(trial.threshold);
  return {*curve.fnmr(step), *curve.fmr(step),
          static_cast<std::uint64_t>(curve.steps().back().false_non_matches),
          static_cast<std::uint64_t>(curve.steps().front().false_matches)};
}

Trial run_paper_protocol(const Study& study, const cv::Mat1f& features, const Cohort& cohort,
                         const MethodOptions& options) {
  if (options.method == PaperMethod::wavelet_svm)
    return wavelet_svm::cross_validate(features, cohort, options);
  return thermal_stack::split_and_test(features, study.sessions, cohort, options).test;
}

}  // namespace thenar::papers
