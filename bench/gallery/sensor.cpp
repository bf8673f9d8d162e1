#include <fmt/core.h>

#include <cmath>

#include "calibration/faults.hpp"
#include "gallery/content.hpp"
#include "gallery/judge.hpp"
#include "image/picture.hpp"
#include "manifest/manifest.hpp"
#include "measures.hpp"
#include "race.hpp"

namespace thenar::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kProbesOfAHand = 4;
constexpr std::array kExponents = {2, 3, 4, 6};

// For each hand, its first capture and then its last few, less those that are refused.
std::vector<std::vector<Template>> captures_through(const Fault& fault, const Manifest& manifest) {
  std::vector<std::vector<const Manifest::Row*>> rows_of(manifest.hands);
  for (const Manifest::Row& row : manifest.rows) {
    auto& rows = rows_of[row.hand_index];
    if (rows.size() > kProbesOfAHand) rows.erase(rows.begin() + 1);
    rows.push_back(&row);
  }
  std::vector<std::vector<Template>> hands;
  std::size_t refused = 0;
  std::size_t tried = 0;
  for (const auto& rows : rows_of) {
    std::vector<Template> captures;
    for (const Manifest::Row* row : rows) {
      cv::Mat levels;
      Image::read(manifest.path_of(*row, 0)).picture().luma(1).pixels.convertTo(levels, CV_32F);
      fault.apply(levels, static_cast<int>(tried++));
      levels.convertTo(levels, CV_8U);
      const PixelBuffer pixels{std::as_bytes(std::span(levels.data, levels.total())), PixelFormat::grey,
                               levels.cols, levels.rows};
      const auto made = Template::from(
          {manifest.columns[0].trait, Image::from_pixels(pixels), manifest.columns[0].framing});
      if (made) captures.push_back(*made);
      refused += made ? 0 : 1;
    }
    if (!captures.empty()) hands.push_back(captures);
  }
  fmt::print("\n{}: {} of {} captures refused\n", fault.name, refused, tried);
  return hands;
}

struct Tally {
  void add(Score score, bool same_hand) {
    ++(same_hand ? genuine : impostors);
    if (same_hand && score < threshold_for(kDefaultFmr)) ++missed;
    for (std::size_t i = 0; i < kExponents.size(); ++i)
      false_matches[i] += !same_hand && score.value >= kExponents[i] ? 1 : 0;
  }

  void print(std::string_view label) const {
    fmt::print("  {:<28}{:6.2f}% missed at 1e-6; of {} strangers,", label, 100 * missed / genuine, impostors);
    for (std::size_t i = 0; i < kExponents.size(); ++i)
      fmt::print("  1e-{}: {} ({:.2f}×)", kExponents[i], false_matches[i],
                 false_matches[i] / impostors * std::pow(10, kExponents[i]));
    fmt::print("\n");
  }

  double genuine = 0;
  double impostors = 0;
  double missed = 0;
  std::array<double, kExponents.size()> false_matches{};
};

// Enrols each hand's first capture in a new gallery, and verifies the others against everyone.
void verify_all(const fs::path& folder, std::span<const std::vector<Template>> hands, Tally& alone,
                Tally& in_gallery) {
  const fs::path file = folder / "sensor.db";
  if (exists(file)) throw std::runtime_error(file.string() + " is left from an earlier run; remove it");
  {
    Gallery gallery = Gallery::open_or_create(file, folder / "key");
    std::vector<gallery::Record> people;
    for (const auto& captures : hands) {
      const std::string id = std::to_string(people.size());
      keep(*gallery.enroll(id, {captures.data(), 1}, {.allow_duplicate = true}));
      people.push_back(gallery.content().vault.read().view.get(id));
    }
    const auto session = gallery.content().vault.read();
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
      for (const Template& probe : std::span(hands[hand]).subspan(1)) {
        const Probe query(probe);
        gallery::Judge judge(session.view);
        for (std::size_t claimed = 0; claimed < people.size(); ++claimed) {
          alone.add(query.poses().scores({&people[claimed].samples[0].code, 1})[0], claimed == hand);
          in_gallery.add(judge.verdict({&query, 1}, people[claimed], {}).comparison.score, claimed == hand);
        }
      }
    }
  }
  remove(file);
}

}  // namespace

void measure_faulty_sensors(const fs::path& folder, const fs::path& manifest_file) {
  const Manifest manifest = Manifest::read(manifest_file);
  for (const Fault& fault : camera_faults()) {
    if (fault.fitted && fault.name != "none") continue;
    const auto hands = captures_through(fault, manifest);
    for (const std::size_t size : {std::size_t{20}, std::min<std::size_t>(300, hands.size())}) {
      Tally alone;
      Tally in_gallery;
      for (std::size_t first = 0; size > 0 && first + size <= hands.size(); first += size)
        verify_all(folder, std::span(hands).subspan(first, size), alone, in_gallery);
      alone.print(fmt::format("compare, {} people", size));
      in_gallery.print(fmt::format("verify, {} people", size));
    }
  }
}

}  // namespace thenar::bench
