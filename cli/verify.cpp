#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "captures.hpp"
#include "gallery_arguments.hpp"
#include "labelled_set.hpp"
#include "method_arguments.hpp"

namespace thenar::cli {
namespace {

struct VerifyRequest {
  std::string id;
  CaptureArguments captures;
  MethodArguments method;
  std::string model_file;
  GalleryArguments gallery;
  std::optional<double> fmr;
};

std::string refused_file(const Model& model, const std::vector<CaptureFile>& files,
                         std::span<const Capture> captures) {
  const auto inspections = inspect(captures, model.options());
  const Trait trait = std::ranges::find(inspections, false, &Inspection::usable)->trait;
  return std::ranges::find(files, trait, &CaptureFile::trait)->file;
}

Status run_on_gallery(const VerifyRequest& given, const Output& output) {
  if (given.method.method()) throw Error(ErrorCode::invalid_argument, "--method needs --model");
  const double fmr = given.fmr.value_or(kDefaultFmr);
  threshold_for(fmr);  // A bad rate is reported before any capture is read or refused.
  const auto files = given.captures.files();
  const Gallery gallery = given.gallery.open();
  return with_templates(files, output,
                        [&](auto probe) { return output.comparison(gallery.verify(given.id, probe, fmr)); });
}

Status run_on_model(const VerifyRequest& given, const Output& output) {
  const auto files = given.captures.files();
  const Model model = Model::load(given.model_file, Key::load(key_file_or_default(given.gallery.key_file)),
                                  given.method.method());
  const std::vector<Capture> captures = read_captures(files);
  const auto verdict = model.verify(given.id, captures);
  if (!verdict) return output.refusal(refused_file(model, files, captures), verdict.refusal());

  const std::string_view method = name_of(model.options().method);
  Json object = {{"match", verdict->match},
                 {"score", nullptr},
                 {"scores", Json::object()},
                 {"threshold", verdict->threshold},
                 {"raw_score", verdict->raw_score},
                 {"method", method},
                 {"measured", as_json(model.measured())}};
  std::vector<Finding> findings;
  for (const CaptureFile& file : files) {
    const std::string trait(name_of(file.trait));
    const auto used = std::ranges::find(verdict->captures, file.trait, &ModelVerdict::Used::trait);
    if (used == verdict->captures.end()) {
      findings.push_back({trait, "not used by this model"});
      continue;
    }
    object["scores"][trait] = nullptr;
    object["region_source"][trait] = name_of(used->source);
    if (used->source == RegionSource::default_engine)
      findings.push_back({trait, "no finger webs, so the default engine's region"});
  }
  return output.result(
      verdict->match ? Status::success : Status::no_match, object,
      fmt::format("{}: {} gives {:.3f}, threshold {:.3f}{}{}", verdict->match ? "match" : "no match", method,
                  verdict->raw_score, verdict->threshold, as_text(model.measured()), as_lines(findings)));
}

}  // namespace

Command verify_command() {
  const auto given = std::make_shared<VerifyRequest>();
  return {"verify", "Tell whether pictures show the hand of someone in the gallery, or in a model",
          given->captures.options(
              1, {{"id", &given->id, "Who the hand is claimed to be", "ID", true},
                  {"--model", &given->model_file, "A model that train wrote, instead of the gallery", "FILE"},
                  {.name = "--fmr",
                   .value = &given->fmr,
                   .help = fmt::format("Accepted false match rate (default: {:g})", kDefaultFmr),
                   .excludes = "--model"},
                  given->method.method_option("Fail unless the model is of this method"),
                  given->gallery.location_option(),
                  key_file_option(given->gallery.key_file)}),
          [given](const Output& output) {
            return given->model_file.empty() ? run_on_gallery(*given, output) : run_on_model(*given, output);
          }};
}

}  // namespace thenar::cli
