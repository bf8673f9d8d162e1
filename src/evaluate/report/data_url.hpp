#pragma once

#include "evaluate/method.hpp"

namespace thenar::report {

/// A URL that holds the bytes themselves, so that a page needs no other file.
std::string data_url(std::string_view media_type, std::string_view bytes);

/// The same for a picture, as PNG.
std::string data_url(const Thumbnail& picture);

}  // namespace thenar::report
