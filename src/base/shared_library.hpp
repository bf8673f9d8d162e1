#pragma once

#include <string>

namespace thenar {

/// A system library that is loaded on first use and stays loaded. Linking one that brings TLS with it would
/// add milliseconds to the start of every command, though few of them need it.
class SharedLibrary {
 public:
  /// Throws `Error`, naming the Debian package, if it is not installed.
  SharedLibrary(const char* file, const char* package);

  /// Throws `Error` if the library is too old to have it.
  void* find(const char* name) const;

 private:
  std::string file_;
  void* handle_;
};

/// A function of `library`, with the type that its header declares. It is looked up once.
#define THENAR_FUNCTION_OF(library, name)                                                 \
  ([] {                                                                                   \
    static const auto found = reinterpret_cast<decltype(&(name))>((library).find(#name)); \
    return found;                                                                         \
  }())

}  // namespace thenar
