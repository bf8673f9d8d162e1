#pragma once

#include "gallery/content.hpp"

/// The changes that `Gallery` offers, with room for the caller's own writes in the same transaction.
namespace thenar::gallery {

/// Called just before a commit, and only then. If it throws, nothing is changed.
using Alongside = std::function<void(const Session<store::Transaction>&)>;

Result<Enrollment> enroll(Gallery::Content& gallery, std::string_view id, std::span<const Template> samples,
                          const EnrollOptions& options, const Alongside& alongside = {});
Person waive(Gallery::Content& gallery, std::string_view id, std::optional<Trait> trait,
             const Alongside& alongside = {});
void remove(Gallery::Content& gallery, std::string_view id, const Alongside& alongside = {});

}  // namespace thenar::gallery
