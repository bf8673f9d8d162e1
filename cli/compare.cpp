#include "captures.hpp"
#include "thenar/batch.hpp"

namespace thenar::cli {
namespace {

struct CompareRequest {
  CaptureArguments captures;
  double fmr = kDefaultFmr;
};

Status run(const CompareRequest& given, const Output& output) {
  threshold_for(given.fmr);  // A bad rate is reported before any capture is read or refused.
  return with_templates(given.captures.files(), output,
                        [&](auto pairs) { return output.comparison(compare_pairs(pairs, given.fmr)); });
}

}  // namespace

Command compare_command() {
  const auto given = std::make_shared<CompareRequest>();
  return {"compare", "Tell whether two pictures or templates show the same hand",
          given->captures.options(2, {fmr_option(given->fmr)}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
