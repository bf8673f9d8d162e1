#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "thenar/evaluate.hpp"

namespace thenar {
namespace {

// With two or three digits that tell it from 0% and from 100%, and never an exponent.
std::string percent(double rate) {
  const double size = 100 * std::abs(rate);
  const double telling = size > 99 ? 100 - size : size;
  if (telling <= 0) return fmt::format("{:.0f}%", 100 * rate + 0.0);
  return fmt::format("{:.{}f}%", 100 * rate,
                     std::clamp(1 - static_cast<int>(std::floor(std::log10(telling))), 1, 12));
}

std::string with_interval(const Rate& rate) {
  return fmt::format("{} ({} to {})", percent(rate.value), percent(rate.low), percent(rate.high));
}

void add(std::vector<Finding>& findings, std::string label, const std::optional<Rate>& rate) {
  if (rate) findings.push_back({std::move(label), to_string(*rate)});
}

}  // namespace

std::string to_string(const Rate& rate) {
  if (rate.low == 0 && rate.high == 1 && (rate.value == 0 || rate.value == 1))
    return rate.value == 0 ? "none seen, in too few people for a bound"
                           : "all, of too few people for a bound";
  if (rate.value == 0) return "< " + percent(rate.high);
  if (rate.value == 1) return "> " + percent(rate.low);
  return with_interval(rate);
}

std::vector<Finding> describe(const ErrorRates& rates) {
  std::vector<Finding> findings = {
      {"rows", fmt::format("{}, of which {} refused", rates.rows, rates.refused_rows)},
      {"people", fmt::to_string(rates.people)},
      {"pairs", fmt::format("{} genuine, {} impostor", rates.genuine_pairs, rates.impostor_pairs)}};
  add(findings, "failure to acquire", rates.failure_to_acquire);
  findings.push_back({"EER", rates.eer ? to_string(*rates.eer) : "too few pairs"});
  add(findings, "FMR at the threshold", rates.at_threshold.fmr);
  add(findings, "FNMR at the threshold", rates.at_threshold.fnmr);
  add(findings, "FRR, with refusals", rates.at_threshold.frr);
  for (const auto& at : rates.at_nominal_fmr)
    add(findings, fmt::format("FNMR at FMR 1e-{}", at.exponent), at.fnmr);
  for (const auto& at : rates.at_nominal_fmr)
    add(findings, fmt::format("FMR at nominal 1e-{}", at.exponent), at.measured_fmr);
  for (const int rank : {1, 5}) add(findings, fmt::format("rank {}", rank), rates.rank[rank - 1]);
  for (const auto& at : rates.at_fpir) add(findings, fmt::format("FNIR at FPIR 1e-{}", at.exponent), at.fnir);
  return findings;
}

std::vector<Finding> describe(const OtherRates& rates) {
  std::vector<Finding> findings = describe(static_cast<const ErrorRates&>(rates));
  if (!rates.same_pairs)
    findings.push_back({"warning", "it lacks or repeats pairs, so the comparison is not like for like"});
  if (rates.eer_difference) findings.push_back({"EER higher by", with_interval(*rates.eer_difference)});
  for (std::size_t nth = 0; nth < rates.fnmr_difference.size(); ++nth) {
    if (!rates.fnmr_difference[nth]) continue;
    findings.push_back({fmt::format("FNMR at 1e-{} higher by", rates.at_nominal_fmr[nth].exponent),
                        with_interval(*rates.fnmr_difference[nth])});
  }
  return findings;
}

std::string describe(const SuspectedLabel& suspect) {
  if (suspect.kind == SuspectedLabel::Kind::same_hand)
    return fmt::format("{} and {} may be one hand (score {:.4g})", suspect.hand, suspect.other_hand,
                       suspect.score);
  const std::size_t more = suspect.files.size() - 1;
  return fmt::format("{}{} may show {}, not {} (score {:.4g})", suspect.files.front(),
                     more > 0 ? fmt::format(" and {} more", more) : "", suspect.other_hand, suspect.hand,
                     suspect.score);
}

}  // namespace thenar
