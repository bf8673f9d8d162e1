#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "thenar/export.hpp"

namespace thenar {

enum class ErrorCode {
  invalid_argument,
  unreadable_file,
  unwritable_file,
  invalid_image,
  too_large,
  invalid_template,
  invalid_manifest,
  invalid_model,
  invalid_key,
  trait_mismatch,
  unknown_id,
  too_few_captures,
  no_gallery,
  invalid_gallery,  ///< The file is not a gallery, or needs a newer release.
  damaged_gallery,
  gallery_unavailable,  ///< It is held by another process, or its disk failed. Trying again may work.
  unauthorized,         ///< The token is unknown, revoked or expired.
  forbidden,            ///< The token's role does not allow this.
  name_taken,
  locked_out,
  too_many_searches,
};

/// Thrown when a call cannot be carried out. `what()` names the input and the cause.
class THENAR_API Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

enum class RefusalReason {
  no_hand,
  several_hands,   ///< More than one, of like size.
  fingers_curled,  ///< They lie over the palm.
  cut_off,         ///< Too much of the region lies outside the picture.
  too_far,         ///< The region has too few pixels.
  overexposed,
  too_dark,
  featureless,  ///< The region is blank, or holds only noise.
  blurred,
  dirty,                 ///< Specks or a shadow's edge hide too much of the skin.
  patterned,             ///< Stripes or shading outweigh the skin, and would match in any two captures.
  false_colour,          ///< A thermal camera's palette, from which levels cannot be recovered.
  inconsistent_samples,  ///< The samples of one enrolment do not match each other.
  duplicate,             ///< The hand is enrolled under another id.
  different_hand,        ///< The id is enrolled with another hand.
  too_many_samples,
};

/// A capture that was read but cannot be used. It is an ordinary outcome: show the advice and capture again.
struct Refusal {
  RefusalReason reason;
  std::string advice;  ///< For the person at the sensor.
};

/// The stable names that JSON output uses, spelled as the enumerators are.
THENAR_API std::string_view name_of(ErrorCode code);
THENAR_API std::string_view name_of(RefusalReason reason);

/// A value, or the refusal that stands in its place. Errors are never held here; they are thrown.
/// Asking for the side that is absent throws `std::bad_variant_access`.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : outcome_(std::move(value)) {}
  Result(Refusal refusal) : outcome_(std::move(refusal)) {}

  explicit operator bool() const noexcept { return std::holds_alternative<T>(outcome_); }
  const T& operator*() const& { return std::get<T>(outcome_); }
  T operator*() && { return std::get<T>(std::move(outcome_)); }
  const T* operator->() const { return &std::get<T>(outcome_); }
  const Refusal& refusal() const { return std::get<Refusal>(outcome_); }

 private:
  std::variant<T, Refusal> outcome_;
};

}  // namespace thenar
