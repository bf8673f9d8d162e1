#pragma once

#include <string>

#include "thenar/export.hpp"

namespace thenar {

/// A fraction, with a 95% interval from resampling people. A `value` of 0 or 1 only says that nothing else
/// was seen in the trials made: the interval then holds the bound that they support.
struct Rate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// As "1.2% (0.8% to 1.9%)". In place of 0% or 100% it gives the bound, as "< 0.3%".
THENAR_API std::string to_string(const Rate& rate);

}  // namespace thenar
