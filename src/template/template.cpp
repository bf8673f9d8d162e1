#include <fmt/core.h>

#include "base/file.hpp"
#include "image/decode.hpp"
#include "template/examine.hpp"
#include "template/format.hpp"

namespace thenar {
namespace {

// Room for formats to come, so that a newer template is reported as such and not as too large.
constexpr std::size_t kMaxTemplateFileBytes = 1 << 20;

}  // namespace

Template::Template(const Content& content) : content_(std::make_shared<const Content>(content)) {}

Result<Template> Template::from(const Capture& capture) {
  Trace unwatched;
  const auto [found, code] = examine(capture, unwatched);
  if (const auto& refusal = found.quality.refusal()) return *refusal;
  return Template({capture.trait, capture.framing, found.region, code});
}

Result<Template> Template::from_file(const std::filesystem::path& file, Trait trait, Framing framing,
                                     bool mirrored) {
  const Source source = Source::open(file);
  constexpr std::size_t kSignatureRoom = 64;
  if (!has_template_signature(source.view(0, kSignatureRoom)))
    return from({trait, decode_image(source, file.string()), framing, mirrored});
  Template saved = from_bytes(source.view(0, kMaxTemplateFileBytes), file.string());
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
