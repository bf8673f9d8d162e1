#include <fmt/core.h>

#include "base/file.hpp"
#include "elastic/encode.hpp"
#include "elastic/symmetry.hpp"
#include "hand/find_region.hpp"
#include "score/calibration.hpp"
#include "template/format.hpp"

namespace thenar {
namespace {

// Room for formats to come, so that a newer template is reported as such and not as too large.
constexpr std::size_t kMaxTemplateFileBytes = 1 << 20;

// A region that matches its own half-turned copy this well would match other hands seen the same way.
constexpr Score kMostSymmetry{4};

bool is_patterned(Trait trait, const elastic::Field& upright, const elastic::Code& code) {
  const double symmetry = prominence(half_turn_similarity(upright, code), code.redundancy, code.redundancy);
  return calibrated_score(trait, symmetry, 1) > kMostSymmetry;
}

}  // namespace

Template::Template(const Content& content) : content_(std::make_shared<const Content>(content)) {}

Result<Template> Template::from(const Capture& capture) {
  const auto region = find_region(capture);
  if (!region) return region.refusal();
  const elastic::Field upright = encode(*region, capture.trait, elastic::Pose::upright());
  const elastic::Code code = to_code(upright);
  if (is_patterned(capture.trait, upright, code)) {
    return Refusal{RefusalReason::patterned,
                   "Stripes or a shadow hide the skin: light the hand evenly and clean the glass."};
  }
  return Template({capture.trait, capture.framing, *region, code});
}

Result<Template> Template::from_file(const std::filesystem::path& file, Trait trait, Framing framing,
                                     bool mirrored) {
  const std::vector<std::byte> bytes = read_file(file, kMaxImageFileBytes);
  if (!has_template_signature(bytes))
    return from({trait, Image::decode(bytes, file.string()), framing, mirrored});
  Template saved = from_bytes(bytes, file.string());
  if (saved.trait() != trait) {
    throw Error(ErrorCode::trait_mismatch,
                fmt::format("{}: this is a {} template, but was given as a {}", file.string(),
                            name_of(saved.trait()), name_of(trait)));
  }
  return saved;
}

Template Template::load(const std::filesystem::path& file) {
  return from_bytes(read_file(file, kMaxTemplateFileBytes), file.string());
}

Template Template::from_bytes(std::span<const std::byte> bytes, std::string_view name) {
  return Template(read_template(bytes, name));
}

void Template::save(const std::filesystem::path& file) const {
  OutputFile output(file, OutputFile::Readers::owner);
  output.write(to_bytes());
  output.sync();
  output.commit();
}

std::vector<std::byte> Template::to_bytes() const { return write_template(*content_); }

Trait Template::trait() const { return content_->trait; }

}  // namespace thenar
