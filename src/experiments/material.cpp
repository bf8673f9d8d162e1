#include "experiments/material.hpp"

#include <atomic>

#include "papers/features.hpp"
#include "papers/wavelet_svm/lines.hpp"

namespace thenar::papers {
namespace {

void add_variant(std::deque<Material::Variant>& variants, std::vector<Trait> traits, FusionParameters fusion,
                 std::vector<int> blocks, std::size_t rows) {
  Material::Variant& variant = variants.emplace_back(std::move(traits), fusion, std::move(blocks));
  while (variant.counts.size() < variant.blocks.size()) variant.counts.emplace_back(rows);
}

void count_lines(Material::Variant& variant, std::size_t row, Regions all) {
  Regions regions;
  for (const Trait trait : variant.traits) regions.of(trait) = all.of(trait);
  Trace none;
  const cv::Mat1b lines = line_image(regions, variant.fusion, none);
  for (std::size_t i = 0; i < variant.blocks.size(); ++i)
    variant.counts[i].set(row, wavelet_svm::block_counts(lines, variant.blocks[i]));
}

}  // namespace

Material::Material(const Study& study, const MethodOptions& parameters, const EvaluationProgress& progress)
    : dominant_points(study.manifest.rows.size()) {
  const std::size_t rows = study.manifest.rows.size();
  const std::vector<int> every_block = {8, 16, 32, 64};
  const FusionParameters& fusion = parameters.wavelet_svm.fusion;
  for (const std::size_t column : study.columns)
    add_variant(by_trait, {study.manifest.columns[column].trait}, fusion, every_block, rows);
  if (study.columns.size() == 2) {
    add_variant(by_trait, {Trait::palm, Trait::vein}, fusion, every_block, rows);
    for (const bool as_printed : {false, true}) {
      for (std::size_t rule = 0; rule < kFusionRuleNames.size(); ++rule) {
        add_variant(by_rule, {Trait::palm, Trait::vein},
                    {static_cast<FusionRule>(rule), as_printed, fusion.palm_weight},
                    {parameters.wavelet_svm.block}, rows);
      }
    }
  }
  templates.fill(Templates(rows));

  MethodOptions thermal = parameters;
  thermal.method = PaperMethod::thermal_stack;
  std::atomic<std::size_t> by_default_engine = 0;
  RowRefusals::operator=(
      read_rows(study.manifest, progress, [&](std::size_t row) -> std::optional<RefusedRow> {
        Regions regions;
        Trace none;
        // The veins come last, so a row that gets past them is usable.
        for (const std::size_t column : study.columns) {
          const Capture capture = study.capture(row, column);
          const auto site = place_region(capture, parameters.region, none);
          const auto region = site ? cut_for_method(capture, *site, parameters) : site.refusal();
          if (!region) return study.refusal(row, column, region.refusal());
          regions.of(capture.trait) = *region;
          if (const auto made = Template::from(capture))
            templates[static_cast<int>(capture.trait)][row] = *made;
          if (capture.trait == Trait::palm) continue;
          const auto filtered = cut_for_method(capture, *site, thermal);
          if (!filtered) return study.refusal(row, column, filtered.refusal());
          dominant_points.set(row, features_of({.vein = *filtered}, thermal, none));
          by_default_engine += site->source == RegionSource::default_engine ? 1 : 0;
        }
        for (auto* variants : {&by_trait, &by_rule}) {
          for (Variant& variant : *variants) count_lines(variant, row, regions);
        }
        return std::nullopt;
      }));
  default_engine_regions = by_default_engine;
}

std::span<const Templates> Material::templates_of(std::span<const Trait> traits) const {
  return std::span(templates).subspan(static_cast<int>(traits.front()), traits.size());
}

}  // namespace thenar::papers
