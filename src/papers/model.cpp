#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/file.hpp"
#include "papers/features.hpp"
#include "papers/model_content.hpp"
#include "papers/options.hpp"
#include "seal/wrap.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

// The signature, and the format's version as two bytes.
constexpr std::string_view kHeader("\x89THNMDL\n\x01\x00", 10);
constexpr std::string_view kSignature = kHeader.substr(0, 8);
// The largest model, of the most rows at the smallest blocks, takes under 90 MB.
constexpr std::size_t kMaxModelBytes = 1 << 28;

ByteSpan bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

const Capture& capture_for(const Model::Content::Input& input, std::span<const Capture> captures) {
  const Capture* capture = papers::capture_of(captures, input.trait);
  if (capture != nullptr && capture->framing == input.framing) return *capture;
  const bool crop = input.framing == Framing::crop;
  throw Error(ErrorCode::trait_mismatch,
              fmt::format("the model was trained with {} {}, so it needs one ({})", name_of(input.trait),
                          crop ? "crops" : "pictures of whole hands",
                          capture == nullptr ? "none is given"
                          : crop             ? "a whole hand is given"
                                             : "a crop is given"));
}

}  // namespace

Model::Model(Content content) : content_(std::make_shared<const Content>(std::move(content))) {}

Model Model::load(const fs::path& file, const Key& key, std::optional<PaperMethod> expected) {
  const auto invalid = [&](std::string_view cause) {
    return Error(ErrorCode::invalid_model, fmt::format("{}: {}", file.string(), cause));
  };
  const Bytes bytes = read_file(file, kMaxModelBytes);
  if (!as_text(bytes).starts_with(kSignature)) throw invalid("not a Thenar model");
  if (bytes.size() < kHeader.size() + kWrappedSize) throw invalid("the model is damaged: it is cut short");
  if (!as_text(bytes).starts_with(kHeader))
    throw invalid("the model is damaged, or its format needs a newer Thenar");

  const ByteSpan rest = ByteSpan(bytes).subspan(kHeader.size());
  const auto data_key = unwrap(rest.first(kWrappedSize), key, bytes_of(kHeader), file.string());
  const auto plain = data_key ? data_key->open(rest.subspan(kWrappedSize), bytes_of(kHeader)) : std::nullopt;
  auto content = plain ? papers::deserialise(as_text(*plain)) : std::nullopt;
  if (!content) throw invalid("the model is damaged or was altered; restore it or train it again");
  if (expected && content->options.method != expected) {
    throw invalid(fmt::format("this is a {} model, but {} was asked for", name_of(content->options.method),
                              name_of(*expected)));
  }
  return Model(std::move(*content));
}

void Model::check_destination(const fs::path& file) {
  // It may be the key, the manifest or a capture, given by mistake.
  if (std::error_code absent; is_regular_file(file, absent) && file_size(file, absent) > 0) {
    std::string start(kSignature.size(), ' ');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    if (start != kSignature) {
      throw Error(ErrorCode::unwritable_file,
                  file.string() + ": the file exists and is not a model; remove it or give another name");
    }
  }
  // Opening a pipe would be seen at its other end.
  if (std::error_code absent; is_fifo(file, absent)) return;
  const OutputFile never_committed(file);
}

void Model::save(const fs::path& file, const Key& key) const {
  check_destination(file);
  const Secret data_key = Secret::random();
  OutputFile output(file, OutputFile::Readers::owner);
  output.write(bytes_of(kHeader));
  output.write(wrap(data_key, key, bytes_of(kHeader)));
  output.write(data_key.seal(bytes_of(papers::serialise(*content_)), bytes_of(kHeader)));
  output.sync();
  output.commit();
}

Result<ModelVerdict> Model::verify(std::string_view id, std::span<const Capture> captures) const {
  const auto known = std::ranges::find(ids(), id);
  if (known == ids().end()) {
    throw Error(
        ErrorCode::unknown_id,
        fmt::format("the model has no hand \"{}\"; its {} ids are the manifest's hands, such as \"{}\"", id,
                    ids().size(), ids().front()));
  }
  // A missing trait is an error even if the other capture would be refused.
  std::vector<Capture> used;
  for (const Content::Input& input : content_->inputs) used.push_back(capture_for(input, captures));

  ModelVerdict verdict;
  papers::Regions regions;
  Trace none;
  for (const Capture& capture : used) {
    const auto region = papers::region_of(capture, options());
    if (!region) return region.refusal();
    regions.of(capture.trait) = region->pixels;
    verdict.captures.push_back({capture.trait, region->source});
  }
  std::visit(
      [&](const auto& verifier) {
        verdict.raw_score =
            verifier.score(static_cast<int>(known - ids().begin()), features_of(regions, options(), none));
        verdict.threshold = verifier.threshold();
      },
      content_->verifier);
  verdict.match = verdict.raw_score >= verdict.threshold;
  return verdict;
}

const MethodOptions& Model::options() const { return content_->options; }

const std::vector<std::string>& Model::ids() const { return content_->ids; }

const MeasuredRates& Model::measured() const { return content_->measured; }

}  // namespace thenar
