#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "seal/secret.hpp"
#include "server/routes.hpp"
#include "thenar/batch.hpp"
#include "thenar/synth.hpp"

namespace thenar::server {
namespace {

// A picture and never a saved template: whoever had stolen one could otherwise present it.
struct Upload {
  std::string_view name() const { return field->file_name.empty() ? field->name : field->file_name; }
  Capture decode() const {
    return {kind.trait, Image::decode(std::as_bytes(std::span(field->value)), name()), kind.framing,
            mirrored};
  }

  const Field* field;
  CaptureField kind;
  bool mirrored;
};

// Palms first. There must be `each` of every trait that is given, or any number if that is 0.
std::vector<Upload> uploads_in(const Fields& fields, std::ptrdiff_t each) {
  const bool mirrored = fields.flag("mirrored");
  std::vector<Upload> uploads;
  for (const CaptureField& kind : kCaptureFields) {
    for (const Field& field : fields.all) {
      // A browser sends a file input that was left empty as a part with no name and no bytes.
      if (field.name == kind.name && !(field.value.empty() && field.file_name.empty()))
        uploads.push_back({&field, kind, mirrored});
    }
  }
  if (uploads.empty())
    throw Error(ErrorCode::invalid_argument, "give a picture as palm, vein, palm_crop or vein_crop");
  for (const Upload& upload : uploads) {
    const auto count =
        std::ranges::count(uploads, upload.kind.trait, [](const Upload& other) { return other.kind.trait; });
    if (count !=
        std::ranges::count(uploads, upload.kind.name, [](const Upload& other) { return other.kind.name; }))
      throw Error(ErrorCode::invalid_argument, "give a trait as whole hands or as crops, not as both");
    if (each > 0 && count != each) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("give {} as {}, not {}", each == 1 ? "one picture" : "two pictures",
                              upload.kind.name, count));
    }
  }
  return uploads;
}

Response refusal_response(const Refusal& refusal, const Upload& upload) {
  return json_response(as_json(refusal, upload.name()), 422);
}

// Gives their templates to `use`, or else logs and answers the first refusal. Comparisons are not logged.
Response with_templates(const Call& call, const std::vector<Upload>& uploads, std::string_view action,
                        std::string_view id, const std::function<Response(std::span<const Template>)>& use) {
  const auto make = [&](std::size_t nth) { return Template::from(uploads[nth].decode()); };
  std::vector<Template> templates;
  for (const Result<Template>& made : make_templates(uploads.size(), make)) {
    if (made) {
      templates.push_back(*made);
      continue;
    }
    if (!action.empty()) {
      call.service.access.log_refusal(call.caller, action, id, made.refusal());
      call.service.metrics.count_decision(action, "refused");
    }
    return refusal_response(made.refusal(), uploads[templates.size()]);
  }
  return use(templates);
}

// Faults in these are reported before any capture is read or refused.
double fmr_in(const Call& call) {
  const double fmr = call.fields.number("fmr").value_or(call.service.fmr);
  threshold_for(fmr);
  return fmr;
}

std::string id_in(const Call& call) {
  std::string id = call.fields.required("id");
  check_id(id);
  return id;
}

bool is_from_device(const Call& call) { return call.caller.token.role == Role::device; }

}  // namespace

Response post_inspect(const Call& call) {
  const auto uploads = uploads_in(call.fields, 1);
  if (uploads.size() > 1) throw Error(ErrorCode::invalid_argument, "inspect takes one picture");
  const bool with_stages = call.fields.flag("stages");
  const Capture capture = uploads.front().decode();
  const auto seen = with_stages ? inspect_with_pictures(capture) : IllustratedInspection{inspect(capture)};
  Json object = as_json(seen.inspection);
  object["outline"] = as_json(seen.inspection.outline);
  object["width"] = capture.image.width();
  object["height"] = capture.image.height();
  for (const auto& [name, png] : seen.stages)
    object["stages"].push_back({{"name", name}, {"png", to_base64(std::as_bytes(std::span(png)))}});
  return json_response(object);
}

Response post_compare(const Call& call) {
  const double fmr = fmr_in(call);
  return with_templates(call, uploads_in(call.fields, 2), "", "",
                        [&](auto pairs) { return json_response(as_json(compare_pairs(pairs, fmr))); });
}

Response post_enroll(const Call& call) {
  const std::string id = id_in(call);
  const EnrollOptions options = {enroll_as(call.fields.flag("other_hand"), call.fields.flag("replace")),
                                 call.fields.flag("allow_duplicate")};
  const auto uploads = uploads_in(call.fields, 0);
  return with_templates(call, uploads, "enroll", id, [&](auto samples) {
    const auto enrolled = call.service.access.enroll(call.caller, id, samples, options);
    return enrolled ? json_response(as_json(*enrolled))
                    : refusal_response(enrolled.refusal(), uploads.front());
  });
}

Response post_verify(const Call& call) {
  const std::string id = id_in(call);
  const double fmr = fmr_in(call);
  return with_templates(call, uploads_in(call.fields, 1), "verify", id, [&](auto probe) {
    const Comparison comparison = call.service.access.verify(call.caller, id, probe, fmr);
    call.service.metrics.count_decision("verify", comparison.match ? "match" : "no_match");
    Json object = is_from_device(call) ? Json{{"match", comparison.match}} : as_json(comparison);
    object["id"] = comparison.match ? Json(id) : Json();
    return json_response(object);
  });
}

Response post_identify(const Call& call) {
  const auto top = call.fields.integer("top", 1, kMaxCandidates).value_or(is_from_device(call) ? 1 : 5);
  const IdentifyOptions options = {static_cast<std::size_t>(top), fmr_in(call)};
  return with_templates(call, uploads_in(call.fields, 1), "identify", "", [&](auto probe) {
    const Identification found = call.service.access.identify(call.caller, probe, options);
    call.service.metrics.count_decision("identify", found.match ? "match" : "no_match");
    const Json object = as_json(found);
    return json_response(is_from_device(call) ? Json{{"match", object["match"]}} : object);
  });
}

Response get_sample(const Call& call) {
  const auto number = [&](std::string_view name) {
    return static_cast<int>(call.fields.integer(name, 0, 99).value_or(0));
  };
  const bool vein = call.fields.choice("trait", {"palm", "vein"}) == 1;
  return {200, "image/png",
          synthesize_png({.hand = number("hand"),
                          .capture = number("capture"),
                          .view = vein ? SyntheticView::thermal : SyntheticView::palm})};
}

}  // namespace thenar::server
