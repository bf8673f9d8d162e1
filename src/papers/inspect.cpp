#include <fmt/core.h>

#include "image/picture.hpp"
#include "papers/features.hpp"
#include "papers/options.hpp"

namespace thenar {
namespace {

MethodInspection inspect_one(const Capture& capture, const MethodOptions& options, cv::Mat& region,
                             Trace& trace) {
  MethodInspection inspection;
  inspection.trait = capture.trait;
  if (!capture.image.picture().temperatures().empty()) inspection.temperature = inspect(capture).temperature;
  const auto site = papers::place_region(capture, options.region, trace);
  const auto cut = site ? papers::cut_for_method(capture, *site, options) : site.refusal();
  if (site) {
    inspection.source = site->source;
    auto* corner = inspection.region.emplace().data();
    for (const Point point : corners_of(*site, capture.image.picture().size()))
      *corner++ = {point.x, point.y};
    for (const Point web : site->webs) inspection.webs.push_back({web.x, web.y});
  }
  if (cut) {
    region = *cut;
    trace.add(fmt::format("{}-region", name_of(capture.trait)), [&] { return region; });
  } else {
    inspection.refusal = cut.refusal();
  }
  return inspection;
}

}  // namespace

std::vector<MethodInspection> inspect(std::span<const Capture> captures, const MethodOptions& options,
                                      const std::filesystem::path& folder) {
  papers::check(options);
  std::vector<Trait> traits = {Trait::palm, Trait::vein};
  std::erase_if(traits, [&](Trait trait) {
    return !papers::uses(options, trait) || papers::capture_of(captures, trait) == nullptr;
  });
  if (traits.empty()) throw Error(ErrorCode::trait_mismatch, papers::missing_trait(options));

  Trace trace(!folder.empty());
  papers::Regions regions;
  std::vector<MethodInspection> inspections;
  std::string caption(name_of(options.method));
  bool usable = true;
  for (const Trait trait : traits) {
    const MethodInspection& found = inspections.emplace_back(
        inspect_one(*papers::capture_of(captures, trait), options, regions.of(trait), trace));
    caption += fmt::format(
        "; {}: {}", name_of(trait),
        found.refusal ? found.refusal->advice : fmt::format("region from {}", name_of(*found.source)));
    usable = usable && found.usable();
  }
  if (folder.empty()) return inspections;
  if (usable) papers::features_of(regions, options, trace);
  trace.write(folder, caption);
  return inspections;
}

}  // namespace thenar
