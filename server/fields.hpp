#pragma once

#include "thenar/access.hpp"

namespace thenar::server {

/// Whatever the case of their ASCII letters.
bool are_same_word(std::string_view one, std::string_view other);

/// Its text lies in the request.
struct Field {
  std::string_view name;
  std::string_view value;
  std::string_view file_name;  ///< As the client gave it, if it did.
};

/// What a request gave, in its query and its form. A value of the wrong kind, or one that is given twice,
/// throws `Error`. An empty one counts as not given, since that is how forms leave things out.
struct Fields {
  /// Throws `Rejection` past `kMaxFields`. One with no name, as a stray & gives, is left out.
  void add(const Field& field);

  std::optional<std::string> text(std::string_view name) const;
  std::string required(std::string_view name) const;
  bool flag(std::string_view name) const;
  std::optional<std::int64_t> integer(std::string_view name, std::int64_t least, std::int64_t most) const;
  std::optional<double> number(std::string_view name) const;
  std::optional<Time> time(std::string_view name) const;
  /// The place of the value among `choices`.
  std::optional<std::size_t> choice(std::string_view name,
                                    std::initializer_list<std::string_view> choices) const;

  std::vector<Field> all;
};

}  // namespace thenar::server
