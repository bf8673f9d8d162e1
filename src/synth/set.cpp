#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <string>

#include "base/file.hpp"
#include "base/parallel.hpp"
#include "image/write.hpp"
#include "synth/render.hpp"
#include "thenar/result.hpp"
#include "thenar/synth.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifestName = "manifest.csv";
constexpr std::string_view kHeader = "hand,person,session,palm,vein\n";
constexpr std::string_view kPicturePrefix = "synthetic-";
constexpr int kJpegQuality = 92;  // What cameras write.

void check_count(int count, int most, std::string_view what) {
  if (count >= 1 && count <= most) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the number of {} must be from 1 to {}, not {}", what, most, count));
}

SyntheticShot palm_shot(const SyntheticSet& set, int row) {
  const int capture = row % set.captures;
  return {.seed = set.seed,
          .hand = row / set.captures,
          .capture = capture,
          .session = 2 * capture < set.captures ? 1 : 2};
}

SyntheticShot vein_shot(const SyntheticSet& set, int row) {
  SyntheticShot shot = palm_shot(set, row);
  shot.view = set.fists ? SyntheticView::fist : SyntheticView::thermal;
  return shot;
}

std::string person_name(int hand) { return fmt::format("{:05}", synth::person_of(hand)); }
std::string hand_name(int hand) { return person_name(hand) + (synth::is_right(hand) ? "R" : "L"); }

std::string file_name(const SyntheticShot& shot) {
  return fmt::format("{}{}-{:02}-{}", kPicturePrefix, hand_name(shot.hand), shot.capture,
                     shot.view == SyntheticView::palm ? "palm.jpg" : "vein.png");
}

std::string manifest_row(const SyntheticSet& set, int row) {
  const SyntheticShot palm = palm_shot(set, row);
  return fmt::format("{},{},{},{},{}\n", hand_name(palm.hand), person_name(palm.hand), palm.session,
                     file_name(palm), file_name(vein_shot(set, row)));
}

// Every set starts with the same row. The header alone would not do: real collections have it too.
bool is_synthetic_manifest(const fs::path& manifest) {
  const std::string opening = std::string(kHeader) + manifest_row({}, 0);
  std::string found(opening.size(), '\0');
  std::ifstream(manifest, std::ios::binary).read(found.data(), std::ssize(found));
  return found == opening;
}

bool is_ours_to_fill(const fs::path& folder, const std::vector<std::string>& names) {
  const fs::path manifest = folder / kManifestName;
  if (std::error_code unreadable; !is_missing(manifest))
    return fs::is_regular_file(manifest, unreadable) && is_synthetic_manifest(manifest);
  return std::ranges::all_of(names, [](const std::string& name) {
    // A run that was killed leaves pictures, and the drafts of those it was writing.
    return name.starts_with(kPicturePrefix) || (name.starts_with(".thenar-") && name.ends_with(".part"));
  });
}

void prepare(const fs::path& folder) {
  if (!is_ours_to_fill(folder, make_and_list_folder(folder))) {
    throw Error(
        ErrorCode::unwritable_file,
        fmt::format("{}: the folder holds files that are not a synthetic set. Name a new or empty folder.",
                    folder.string()));
  }
  // If this run is cut short, the old manifest must not describe a mixture of two sets.
  remove_file(folder / kManifestName);
}

void write_manifest(const fs::path& path, const SyntheticSet& set) {
  OutputFile manifest(path);
  manifest.write(std::as_bytes(std::span(kHeader)));
  for (int row = 0; row < set.hands * set.captures; ++row) {
    const std::string text = manifest_row(set, row);
    manifest.write(std::as_bytes(std::span(text)));
  }
  manifest.commit();
}

}  // namespace

fs::path write_synthetic_set(const fs::path& folder, const SyntheticSet& set,
                             const std::function<void(std::size_t done, std::size_t total)>& progress) {
  check_count(set.hands, kMaxSyntheticHands, "hands");
  check_count(set.captures, kMaxSyntheticCaptures, "captures");
  prepare(folder);
  const int rows = set.hands * set.captures;
  std::mutex progress_mutex;
  std::size_t done = 0;
  in_parallel(rows, [&](std::size_t nth) {
    const auto row = static_cast<int>(nth);
    const SyntheticShot palm = palm_shot(set, row);
    const SyntheticShot vein = vein_shot(set, row);
    write_jpeg(folder / file_name(palm), synth::render(palm).pixels, kJpegQuality);
    write_png(folder / file_name(vein), synth::render(vein).pixels);
    const std::scoped_lock lock(progress_mutex);
    if (progress) progress(++done, rows);
  });
  fs::path manifest = folder / kManifestName;
  write_manifest(manifest, set);
  return manifest;
}

}  // namespace thenar
