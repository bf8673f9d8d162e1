#pragma once

#include <string_view>

#include "seal/secret.hpp"
#include "thenar/key.hpp"

namespace thenar {

struct Key::Content {
  std::filesystem::path file;
  std::filesystem::path place;  ///< The same, absolute, for reading it again after a change of folder.
  bool is_new = false;
  std::vector<Secret> secrets;  ///< The last wraps new data keys; all of them open old ones.
};

inline constexpr std::size_t kWrappedSize = sizeof(Secret::Fingerprint) + Secret::kSize + Secret::kOverhead;

/// Each sealed store has a data key of its own and keeps it in this form, so that a change of key has
/// `kWrappedSize` bytes to rewrite.
Bytes wrap(const Secret& data_key, const Key& key, ByteSpan context);

/// Nothing if `wrapped` or `context` is damaged. Throws `Error`, naming `store`, if another key wrapped it.
std::optional<Secret> unwrap(ByteSpan wrapped, const Key& key, ByteSpan context, std::string_view store);

}  // namespace thenar
