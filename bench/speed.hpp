#pragma once

#include <filesystem>

#include "thenar/template.hpp"

namespace thenar::bench {

/// The engine against bare loops over as many bits, on the vector instructions in use.
void race_comparisons(const Template& sample);

/// The way from a palm's JPEG file to its code, and the whole program, against decoding that file.
void race_captures(const std::filesystem::path& file, const std::filesystem::path& other_file);

}  // namespace thenar::bench
