#include "captures.hpp"

#include "thenar/batch.hpp"

namespace thenar::cli {
namespace {

struct Kind {
  const char* flag;
  const char* help;
  Trait trait;
  Framing framing;
  const char* excludes = "";
};

constexpr std::array<Kind, 4> kKinds = {{
    {"--palm", "Palm, in visible light", Trait::palm, Framing::hand},
    {"--palm-crop", "Palm region that is already cut", Trait::palm, Framing::crop, "--palm"},
    {"--vein", "Back of the hand, thermal or near-infrared", Trait::vein, Framing::hand},
    {"--vein-crop", "Vein region that is already cut", Trait::vein, Framing::crop, "--vein"},
}};

}  // namespace

std::vector<Option> CaptureArguments::options(int files_each, const std::vector<Option>& others) {
  std::vector<Option> all;
  all.reserve(kKinds.size());
  for (std::size_t i = 0; i < kKinds.size(); ++i) {
    all.push_back({.name = kKinds[i].flag,
                   .value = &files_[i],
                   .help = kKinds[i].help,
                   .type_name = "FILE",
                   .count = files_each,
                   .excludes = kKinds[i].excludes});
  }
  all.push_back({"--mirrored", &mirrored_, "The camera flips its pictures, as a mirror does"});
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

bool CaptureArguments::any_given() const { return mirrored_ || files_ != decltype(files_)(); }

std::vector<CaptureFile> CaptureArguments::files() const {
  std::vector<CaptureFile> all;
  for (std::size_t i = 0; i < kKinds.size(); ++i) {
    for (const std::string& file : files_[i])
      all.push_back({file, kKinds[i].trait, kKinds[i].framing, mirrored_});
  }
  if (all.empty())
    throw Error(ErrorCode::invalid_argument, "give --palm, --vein, --palm-crop or --vein-crop");
  return all;
}

std::vector<Capture> read_captures(const std::vector<CaptureFile>& files) {
  std::vector<Capture> captures;
  captures.reserve(files.size());
  for (const CaptureFile& file : files) captures.push_back(file.read());
  return captures;
}

Status with_templates(const std::vector<CaptureFile>& files, const Output& output,
                      const std::function<Status(std::span<const Template>)>& use) {
  const auto make = [&](std::size_t nth) {
    const auto& [file, trait, framing, mirrored] = files[nth];
    return Template::from_file(file, trait, framing, mirrored);
  };
  std::vector<Template> templates;
  for (const Result<Template>& made : make_templates(files.size(), make)) {
    if (!made) return output.refusal(files[templates.size()].file, made.refusal());
    templates.push_back(*made);
  }
  return use(templates);
}

}  // namespace thenar::cli
