#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace thenar {

/// Overwrites memory in a way that the compiler cannot leave out.
void wipe(std::span<std::byte> bytes);

// These take a time that does not depend on the values.
bool are_equal(ByteSpan one, ByteSpan other);
std::string to_hex(ByteSpan bytes);
std::string to_base64(ByteSpan bytes);
/// False unless `text` is exactly the digits that fill `bytes`.
bool from_hex(std::string_view text, std::span<std::byte> bytes);

/// A key for XChaCha20-Poly1305, wiped when it goes. Its nonces are long enough to be drawn at random.
class Secret {
 public:
  static constexpr std::size_t kSize = 32;
  /// What sealing adds: a nonce before the ciphertext and a tag after it.
  static constexpr std::size_t kOverhead = 24 + 16;
  using Fingerprint = std::array<std::byte, 16>;

  static Secret random();
  explicit Secret(std::span<const std::byte, kSize> bytes);
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { wipe(bytes_); }

  /// `context` says where the data belongs. It is not stored, and `open` must be given the same.
  Bytes seal(ByteSpan plain, ByteSpan context) const;
  /// Nothing if the data, the context or the secret is not the one that `seal` had.
  std::optional<Bytes> open(ByteSpan sealed, ByteSpan context) const;
  /// Whether `open` would succeed, in half its time.
  bool would_open(ByteSpan sealed, ByteSpan context) const;

  /// Names the secret without giving it away.
  Fingerprint fingerprint() const;
  ByteSpan bytes() const { return bytes_; }

 private:
  Secret();

  std::array<std::byte, kSize> bytes_{};
};

}  // namespace thenar
