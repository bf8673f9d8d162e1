#include "seal/wrap.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "thenar/result.hpp"

namespace thenar {

Bytes wrap(const Secret& data_key, const Key& key, ByteSpan context) {
  const Secret& current = key.content().secrets.back();
  Bytes wrapped(kWrappedSize);
  const auto rest = std::ranges::copy(current.fingerprint(), wrapped.begin()).out;
  std::ranges::copy(current.seal(data_key.bytes(), context), rest);
  return wrapped;
}

std::optional<Secret> unwrap(ByteSpan wrapped, const Key& key, ByteSpan context, std::string_view store) {
  if (wrapped.size() != kWrappedSize) return std::nullopt;
  const ByteSpan fingerprint = wrapped.first(sizeof(Secret::Fingerprint));
  for (const Secret& secret : key.content().secrets) {
    if (!std::ranges::equal(secret.fingerprint(), fingerprint)) continue;
    auto opened = secret.open(wrapped.subspan(fingerprint.size()), context);
    if (!opened) return std::nullopt;
    Secret data_key(ByteSpan(*opened).first<Secret::kSize>());
    wipe(*opened);
    return data_key;
  }
  throw Error(
      ErrorCode::invalid_key,
      fmt::format("{}: it was sealed with another key than {}; give the key file that it was made with",
                  store, key.file().string()));
}

}  // namespace thenar
