#pragma once

#include "thenar/access.hpp"

namespace thenar {

/// RFC 3339, in UTC with milliseconds: 2027-01-04T09:30:00.000Z.
std::string as_text(Time time);

/// From RFC 3339, or from a date alone, which stands for its first moment in UTC. Nothing for a time that has
/// no offset, since it could mean any zone.
std::optional<Time> time_in(const std::string& text);

}  // namespace thenar
