#include "thenar/compare.hpp"

#include "captures.hpp"

namespace thenar::cli {
namespace {

struct CompareRequest {
  CaptureArguments captures;
  double fmr = kDefaultFmr;
};

Status run(const CompareRequest& given, const Output& output) {
  threshold_for(given.fmr);  // A bad rate is reported before any capture is read or refused.
  return with_templates(given.captures.files(), output, [&](auto templates) {
    // Each option takes a reference and then a probe.
    std::array<std::vector<Template>, 2> sides;
    for (std::size_t nth = 0; nth < templates.size(); ++nth) sides[nth % 2].push_back(templates[nth]);
    return output.comparison(compare(sides[0], sides[1], given.fmr));
  });
}

}  // namespace

Command compare_command() {
  const auto given = std::make_shared<CompareRequest>();
  return {"compare", "Tell whether two pictures or templates show the same hand",
          given->captures.options(2, {fmr_option(given->fmr)}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
