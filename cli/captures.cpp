#include "captures.hpp"

#include <tbb/parallel_for_each.h>

#include <future>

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

std::vector<ReadCapture> read_templates(const std::vector<CaptureFile>& files) {
  // Each task keeps its own error, so that the one reported is always that of the first file given.
  std::vector<std::packaged_task<ReadCapture()>> tasks;
  tasks.reserve(files.size());
  for (const CaptureFile& given : files) {
    tasks.emplace_back([&given] {
      return ReadCapture{given.file,
                         Template::from_file(given.file, given.trait, given.framing, given.mirrored)};
    });
  }
  tbb::parallel_for_each(tasks, [](auto& task) { task(); });
  std::vector<ReadCapture> captures;
  captures.reserve(tasks.size());
  for (auto& task : tasks) captures.push_back(task.get_future().get());
  return captures;
}

Status with_templates(const std::vector<CaptureFile>& files, const Output& output,
                      const std::function<Status(std::span<const Template>)>& use) {
  std::vector<Template> templates;
  for (const auto& [file, made] : read_templates(files)) {
    if (!made) return output.refusal(file, made.refusal());
    templates.push_back(*made);
  }
  return use(templates);
}

}  // namespace thenar::cli
