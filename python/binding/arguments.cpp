#include "arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace thenar::python {
namespace {

// None leaves the library's default.
template <typename Value>
void take(py::handle method, const char* name, Value& value) {
  const py::object given = method.attr(name);
  if (given.is_none()) return;
  try {
    value = given.cast<Value>();
  } catch (const py::cast_error&) {
    throw py::type_error(fmt::format("{} cannot be {}", name, std::string(py::repr(given))));
  }
}

template <typename Enum, std::size_t Count>
void take(py::handle method, const char* name, Enum& value,
          const std::array<std::string_view, Count>& names) {
  if (const py::object given = method.attr(name); !given.is_none()) value = named<Enum>(given, names, name);
}

}  // namespace

std::size_t place_of(py::handle name, std::span<const std::string_view> names, std::string_view what) {
  const auto found = std::ranges::find(names, std::string(py::str(name)));
  if (found != names.end()) return found - names.begin();
  throw Error(ErrorCode::invalid_argument, fmt::format("{} must be one of {}, not {}", what,
                                                       fmt::join(names, ", "), std::string(py::repr(name))));
}

std::span<const std::byte> view_of(const py::bytes& bytes) {
  const std::string_view letters = bytes;
  return std::as_bytes(std::span(letters));
}

std::optional<Trait> optional_trait(py::handle name) {
  if (name.is_none()) return std::nullopt;
  return named<Trait>(name, std::array{name_of(Trait::palm), name_of(Trait::vein)}, "the trait");
}

PictureKind picture_kind(py::handle name) {
  constexpr std::array<std::string_view, 4> kNames = {"palm", "vein", "palm-crop", "vein-crop"};
  const std::size_t place = place_of(name, kNames, "pictures");
  return {place % 2 == 0 ? Trait::palm : Trait::vein, place < 2 ? Framing::hand : Framing::crop};
}

MethodOptions method_options(py::handle method) {
  MethodOptions options{.method = named<PaperMethod>(method.attr("name"), kMethodNames, "the method"),
                        .only = optional_trait(method.attr("only"))};
  take(method, "seed", options.seed);
  take(method, "region_side", options.region.side);
  take(method, "veins", options.region.veins, kVeinContrastNames);

  auto& svm = options.wavelet_svm;
  take(method, "fusion", svm.fusion.rule, kFusionRuleNames);
  take(method, "as_printed", svm.fusion.as_printed);
  take(method, "palm_weight", svm.fusion.palm_weight);
  take(method, "block", svm.block);
  take(method, "folds", svm.folds);
  take(method, "cost", svm.cost);
  take(method, "gamma", svm.gamma);

  auto& stack = options.thermal_stack;
  take(method, "median_window", stack.median_window);
  take(method, "maximum_window", stack.maximum_window);
  take(method, "saturated_share", stack.saturated_share);
  take(method, "moment_x", stack.moment_x);
  take(method, "moment_y", stack.moment_y);
  take(method, "filter_window", stack.filter_window);
  return options;
}

std::vector<Template> templates_in(const py::list& list) { return list.cast<std::vector<Template>>(); }

GivenCapture::GivenCapture(py::handle given)
    : kind_(picture_kind(given.attr("kind"))), mirrored_(py::bool_(given.attr("mirrored"))) {
  const py::object source = given.attr("source");
  if (py::isinstance<py::bytes>(source)) {
    source_ = view_of(source);
  } else if (py::isinstance<Image>(source)) {
    source_ = source.cast<Image>();
  } else {
    source_ = source.cast<std::filesystem::path>();
  }
}

Capture GivenCapture::read() const {
  const auto* file = std::get_if<std::filesystem::path>(&source_);
  const auto* bytes = std::get_if<std::span<const std::byte>>(&source_);
  return {kind_.trait,
          file != nullptr    ? Image::read(*file)
          : bytes != nullptr ? Image::decode(*bytes)
                             : std::get<Image>(source_),
          kind_.framing, mirrored_};
}

Result<Template> GivenCapture::encode() const {
  const auto* file = std::get_if<std::filesystem::path>(&source_);
  return file != nullptr ? Template::from_file(*file, kind_.trait, kind_.framing, mirrored_)
                         : Template::from(read());
}

std::vector<GivenCapture> captures_in(const py::list& list) {
  std::vector<GivenCapture> captures;
  captures.reserve(list.size());
  for (const py::handle given : list) captures.emplace_back(given);
  return captures;
}

std::vector<Capture> read_all(const std::vector<GivenCapture>& given) {
  std::vector<Capture> captures;
  captures.reserve(given.size());
  for (const GivenCapture& capture : given) captures.push_back(capture.read());
  return captures;
}

}  // namespace thenar::python
