#pragma once

#include "manifest/manifest.hpp"

namespace thenar {

/// The rows for pictures laid out as HAND/PICTURE or HAND/SESSION/PICTURE, in order of name. Hidden files
/// and those not named as pictures are passed over. Throws `Error` if there are none, or one lies elsewhere.
Manifest list_folder(const std::filesystem::path& folder, PictureKind pictures);

}  // namespace thenar
