#include "thenar/runtime.hpp"

#include <tbb/global_control.h>

#include "thenar/result.hpp"

namespace thenar {

std::string_view version() { return THENAR_VERSION; }

ThreadLimit::ThreadLimit(int threads) {
  if (threads < 1) throw Error(ErrorCode::invalid_argument, "the number of threads must be 1 or more");
  control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace thenar
