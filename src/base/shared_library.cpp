#include "base/shared_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "thenar/result.hpp"

namespace thenar {

SharedLibrary::SharedLibrary(const char* file, const char* package)
    : file_(file), handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) {
    throw Error(ErrorCode::unreadable_file,
                fmt::format("cannot load {}; install it, on Debian with: apt install {}", file, package));
  }
}

void* SharedLibrary::find(const char* name) const {
  if (void* found = dlsym(handle_, name)) return found;
  throw Error(ErrorCode::unreadable_file, fmt::format("{} is too old: it has no {}", file_, name));
}

}  // namespace thenar
