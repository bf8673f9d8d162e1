#include "evaluate/tally.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace thenar {
namespace {

double rate_at(int exponent) { return std::pow(10.0, -exponent); }

// Up to `kUnshared` groups are held as finely as the whole; more of them share that much memory.
ScoreCounts counts_for(const ScoreScale& scale, std::size_t groups) {
  constexpr std::size_t kUnshared = 8;
  constexpr std::size_t kLeastTail = 256;
  std::vector<double> thresholds;
  for (const auto& at : ErrorRates().at_nominal_fmr) thresholds.push_back(at.exponent);
  if (scale.threshold) thresholds.push_back(*scale.threshold);
  const std::size_t sharing = std::max(groups, kUnshared);
  const ScoreCounts::Limits whole;
  return {thresholds,
          {whole.bins * kUnshared / sharing, std::max(whole.tail * kUnshared / sharing, kLeastTail)}};
}

// The probes as searches. With the probe's person left out, a search is an impostor pair with the best score
// that it finds. With them in, it is a genuine pair, which no threshold accepts if another hand is ahead.
struct Searches {
  ScoreCounts scores{{}, {}};
  std::array<ShareByPerson, kMaxRank> found;

  void add(std::uint32_t probe, std::uint32_t person, const Standing& standing) {
    if (standing.other_people) scores.add({*standing.other_people, false, {person, person}, probe});
    const auto rank = standing.rank();
    if (!rank) return;
    scores.add({rank == 1 ? *standing.own_hand : std::numeric_limits<double>::lowest(),
                true,
                {person, person},
                probe});
    for (std::size_t nth = 0; nth < kMaxRank; ++nth) found[nth].add(person, *rank <= nth + 1 ? 1 : 0, 1);
  }
};

// The results as they were, or under one resampling of the people.
struct View {
  TradeOff pairs;
  TradeOff searches;
  Draws draws;
};

// Each rate is stated once, as a function of a view, and so gets both its value and its interval.
class Statistics {
 public:
  using Measure = std::function<std::optional<double>(const View&)>;

  void add(std::optional<Rate>& rate, std::uint64_t trials, Measure measure) {
    statistics_.push_back({&rate, trials, std::move(measure)});
  }
  void add(std::optional<Rate>& rate, const ShareByPerson& share) {
    add(rate, share.whole(), [&](const View& view) { return share.under(view.draws); });
  }

  // The interval of a lone person says nothing about others, however many are in the manifest.
  void fill(ScoreCounts& pairs, ScoreCounts& searches, std::size_t people, bool lone_person) const {
    const std::vector<float> once_each(people, 1);
    const Figures values = measure({pairs.trade_off(), searches.trade_off(), once_each});
    const PairSample some_pairs = pairs.sample();
    const PairSample some_searches = searches.sample();
    const auto intervals = resample_people(people, [&](Draws draws) {
      return measure({some_pairs.under(draws), some_searches.under(draws), draws});
    });
    for (std::size_t nth = 0; nth < values.size(); ++nth) {
      if (!values[nth]) continue;
      *statistics_[nth].rate =
          as_rate(*values[nth], lone_person ? std::nullopt : intervals[nth], statistics_[nth].trials);
    }
  }

 private:
  struct Statistic {
    std::optional<Rate>* rate;
    std::uint64_t trials;
    Measure measure;
  };

  Figures measure(const View& view) const {
    Figures figures;
    for (const Statistic& statistic : statistics_) figures.push_back(statistic.measure(view));
    return figures;
  }

  std::vector<Statistic> statistics_;
};

Statistics::Measure fmr_at(double threshold) {
  return [=](const View& view) { return view.pairs.fmr(view.pairs.at(threshold)); };
}

void add_verification(Statistics& statistics, ErrorRates& rates, const ScoreScale& scale) {
  const std::uint64_t genuine = rates.genuine_pairs;
  const std::uint64_t impostor = rates.impostor_pairs;
  statistics.add(rates.eer, std::min(genuine, impostor),
                 [](const View& view) { return view.pairs.equal_error_rate(); });
  for (auto& at : rates.at_nominal_fmr) {
    const double nominal = rate_at(at.exponent);
    if (!can_measure(impostor, nominal)) continue;
    statistics.add(at.fnmr, genuine, [=](const View& view) { return view.pairs.fnmr_at_fmr(nominal); });
    if (scale.calibrated) statistics.add(at.measured_fmr, impostor, fmr_at(at.exponent));
  }
  if (!scale.threshold) return;
  statistics.add(rates.at_threshold.fmr, impostor, fmr_at(*scale.threshold));
  statistics.add(rates.at_threshold.fnmr, genuine,
                 [&](const View& view) { return view.pairs.fnmr(view.pairs.at(*scale.threshold)); });
}

void add_identification(Statistics& statistics, ErrorRates& rates, const Searches& searches) {
  for (std::size_t nth = 0; nth < kMaxRank; ++nth) statistics.add(rates.rank[nth], searches.found[nth]);
  for (auto& at : rates.at_fpir) {
    const double fpir = rate_at(at.exponent);
    if (!can_measure(searches.scores.impostor(), fpir)) continue;
    statistics.add(at.fnir, searches.scores.genuine(),
                   [=](const View& view) { return view.searches.fnmr_at_fmr(fpir); });
  }
}

// Where neither method made an error every resample agrees, but their rates may differ by what is unseen.
std::optional<Rate> difference(std::optional<Rate> of, std::optional<Rate> from,
                               std::optional<Interval> interval) {
  if (!of || !from) return std::nullopt;
  const double value = of->value - from->value;
  const auto [low, high] = interval.value_or(Interval{-1, 1});
  return Rate{value, std::min(low - (from->value == 0 ? from->high : 0), value),
              std::max(high + (of->value == 0 ? of->high : 0), value)};
}

}  // namespace

template <typename Visit>
void Tally::for_each_sheet(std::size_t probe_row, std::size_t reference_row, const Visit& visit) {
  visit(whole_);
  if (sheets_.empty()) return;
  const std::size_t group = groups_.of_row[probe_row];
  visit(sheets_[group]);
  if (pairing_.roles().symmetric && groups_.of_row[reference_row] != group)
    visit(sheets_[groups_.of_row[reference_row]]);
}

Tally::Tally(const Pairing& pairing, ScoreScale scale, Groups groups)
    : pairing_(pairing),
      scale_(scale),
      groups_(std::move(groups)),
      standings_(pairing),
      whole_{counts_for(scale, 1)},
      sheets_(groups_.values.size(), {counts_for(scale, groups_.values.size())}) {
  const auto& rows = pairing.manifest().rows;
  for (std::size_t row = 0; row < rows.size(); ++row)
    for_each_sheet(row, row, [&](Sheet& sheet) { sheet.rows.push_back(row); });
  for (std::uint32_t nth = 0; nth < pairing.probes().size(); ++nth) {
    const std::size_t row = pairing.probes()[nth].row();
    for_each_sheet(row, row, [&](Sheet& sheet) { sheet.probes.push_back(nth); });
  }
  pairing.for_each_lost_genuine_pair([&](std::size_t probe, std::size_t reference) {
    for_each_sheet(probe, reference,
                   [&](Sheet& sheet) { sheet.rejected.add(rows[probe].person_index, 1, 1); });
  });
}

void Tally::add(const Pair& pair) {
  const Pairing::Side& probe = pairing_.probes()[pair.probe];
  const Pairing::Side& reference = pairing_.references()[pair.reference];
  const ScoredPair scored{
      pair.score, probe.hand == reference.hand, {probe.person, reference.person}, pair.id()};
  standings_.add(pair);
  for_each_sheet(probe.row(), reference.row(), [&](Sheet& sheet) {
    sheet.scores.add(scored);
    if (scored.genuine) sheet.rejected.add(probe.person, pair.score < scale_.threshold ? 1 : 0, 1);
  });
}

ErrorRates Tally::rates_of(Sheet& sheet) const {
  ShareByPerson refused;
  for (const std::size_t row : sheet.rows)
    refused.add(pairing_.manifest().rows[row].person_index, pairing_.refused(row) ? 1 : 0, 1);
  Searches searches;
  for (const std::uint32_t nth : sheet.probes)
    searches.add(nth, pairing_.probes()[nth].person, standings_.of_probe(nth));

  ErrorRates rates{refused.whole(), refused.part(), refused.people(), sheet.scores.genuine(),
                   sheet.scores.impostor()};
  Statistics statistics;
  statistics.add(rates.failure_to_acquire, refused);
  if (scale_.threshold) statistics.add(rates.at_threshold.frr, sheet.rejected);
  add_verification(statistics, rates, scale_);
  if (!scale_.sampled) add_identification(statistics, rates, searches);
  statistics.fill(sheet.scores, searches.scores, pairing_.manifest().people, rates.people < 2);
  return rates;
}

ErrorRates Tally::rates() { return rates_of(whole_); }

std::vector<GroupRates> Tally::rates_by_group() {
  std::vector<GroupRates> rates;
  rates.reserve(sheets_.size());
  for (std::size_t nth = 0; nth < sheets_.size(); ++nth)
    rates.push_back({rates_of(sheets_[nth]), groups_.values[nth]});
  return rates;
}

OtherRates Tally::rates_against(Tally& baseline, const ErrorRates& baseline_rates) {
  OtherRates other{rates()};
  const std::array samples = {whole_.scores.sample(), baseline.whole_.scores.sample()};
  const auto intervals = resample_people(pairing_.manifest().people, [&](Draws draws) {
    const TradeOff of = samples[0].under(draws);
    const TradeOff from = samples[1].under(draws);
    Figures figures;
    const auto subtract = [&](std::optional<double> left, std::optional<double> right) {
      figures.push_back(left && right ? std::optional(*left - *right) : std::nullopt);
    };
    for (const auto& at : other.at_nominal_fmr)
      subtract(of.fnmr_at_fmr(rate_at(at.exponent)), from.fnmr_at_fmr(rate_at(at.exponent)));
    subtract(of.equal_error_rate(), from.equal_error_rate());
    return figures;
  });
  for (std::size_t nth = 0; nth < other.fnmr_difference.size(); ++nth) {
    other.fnmr_difference[nth] =
        difference(other.at_nominal_fmr[nth].fnmr, baseline_rates.at_nominal_fmr[nth].fnmr, intervals[nth]);
  }
  other.eer_difference = difference(other.eer, baseline_rates.eer, intervals.back());
  return other;
}

}  // namespace thenar
