#pragma once

#include <span>
#include <variant>

#include "binding.hpp"
#include "thenar/evaluate.hpp"
#include "thenar/method.hpp"
#include "thenar/template.hpp"

// Python's values as the library's. Each function needs the GIL.
namespace thenar::python {

/// The place of `name` among `names`. Throws `Error`, listing them, if it has none.
std::size_t place_of(py::handle name, std::span<const std::string_view> names, std::string_view what);

template <typename Enum, std::size_t Count>
Enum named(py::handle name, const std::array<std::string_view, Count>& names, std::string_view what) {
  return static_cast<Enum>(place_of(name, names, what));
}

/// Valid while `bytes` lives.
std::span<const std::byte> view_of(const py::bytes& bytes);

std::optional<Trait> optional_trait(py::handle name);
PictureKind picture_kind(py::handle name);
/// From a `thenar.Method`.
MethodOptions method_options(py::handle method);
std::vector<Template> templates_in(const py::list& list);

/// A capture as the caller gave it, not yet read. Its methods need no GIL.
class GivenCapture {
 public:
  /// From a `thenar._given.Given`, which must outlive this.
  explicit GivenCapture(py::handle given);

  Capture read() const;
  Result<Template> encode() const;

 private:
  std::variant<std::filesystem::path, std::span<const std::byte>, Image> source_;
  PictureKind kind_;
  bool mirrored_;
};

std::vector<GivenCapture> captures_in(const py::list& list);
/// Needs no GIL.
std::vector<Capture> read_all(const std::vector<GivenCapture>& given);

}  // namespace thenar::python
