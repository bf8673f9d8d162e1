#include "thenar/capture.hpp"
#include "thenar/result.hpp"

namespace thenar {

std::string_view name_of(Trait trait) { return trait == Trait::palm ? "palm" : "vein"; }

std::string_view name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
      return "invalid_argument";
    case ErrorCode::unreadable_file:
      return "unreadable_file";
    case ErrorCode::unwritable_file:
      return "unwritable_file";
    case ErrorCode::invalid_image:
      return "invalid_image";
    case ErrorCode::too_large:
      return "too_large";
    case ErrorCode::invalid_template:
      return "invalid_template";
    case ErrorCode::invalid_manifest:
      return "invalid_manifest";
    case ErrorCode::invalid_model:
      return "invalid_model";
    case ErrorCode::invalid_key:
      return "invalid_key";
    case ErrorCode::unknown_id:
      return "unknown_id";
    case ErrorCode::too_few_captures:
      return "too_few_captures";
    case ErrorCode::trait_mismatch:
      return "trait_mismatch";
    case ErrorCode::no_gallery:
      return "no_gallery";
    case ErrorCode::invalid_gallery:
      return "invalid_gallery";
    case ErrorCode::damaged_gallery:
      return "damaged_gallery";
    case ErrorCode::gallery_unavailable:
      return "gallery_unavailable";
    case ErrorCode::unauthorized:
      return "unauthorized";
    case ErrorCode::forbidden:
      return "forbidden";
    case ErrorCode::name_taken:
      return "name_taken";
    case ErrorCode::locked_out:
      return "locked_out";
    case ErrorCode::too_many_searches:
      return "too_many_searches";
  }
  return "unknown";
}

std::string_view name_of(RefusalReason reason) {
  switch (reason) {
    case RefusalReason::no_hand:
      return "no_hand";
    case RefusalReason::several_hands:
      return "several_hands";
    case RefusalReason::fingers_curled:
      return "fingers_curled";
    case RefusalReason::cut_off:
      return "cut_off";
    case RefusalReason::too_far:
      return "too_far";
    case RefusalReason::overexposed:
      return "overexposed";
    case RefusalReason::too_dark:
      return "too_dark";
    case RefusalReason::featureless:
      return "featureless";
    case RefusalReason::blurred:
      return "blurred";
    case RefusalReason::dirty:
      return "dirty";
    case RefusalReason::patterned:
      return "patterned";
    case RefusalReason::false_colour:
      return "false_colour";
    case RefusalReason::inconsistent_samples:
      return "inconsistent_samples";
    case RefusalReason::duplicate:
      return "duplicate";
    case RefusalReason::different_hand:
      return "different_hand";
    case RefusalReason::too_many_samples:
      return "too_many_samples";
  }
  return "unknown";
}

}  // namespace thenar
