#pragma once

#include "template/content.hpp"

namespace thenar {

/// Whether bytes claim to be a template, of any version.
bool has_template_signature(std::span<const std::byte> bytes);

/// The layout is in docs/formats.md.
std::vector<std::byte> write_template(const Template::Content& content);

/// Derives the code again if another engine made it. Throws `Error`, naming `name`, on any damage.
Template::Content read_template(std::span<const std::byte> bytes, std::string_view name);

}  // namespace thenar
