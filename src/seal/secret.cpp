#include "seal/secret.hpp"

#include <sodium.h>

#include <algorithm>
#include <stdexcept>

namespace thenar {
namespace {

constexpr std::size_t kNonceSize = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
static_assert(Secret::kSize == crypto_aead_xchacha20poly1305_ietf_KEYBYTES);
static_assert(Secret::kOverhead == kNonceSize + crypto_aead_xchacha20poly1305_ietf_ABYTES);

const unsigned char* in(ByteSpan bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* out(std::span<std::byte> bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

// With nowhere to put the result, libsodium only checks the tag.
bool decrypt(unsigned char* plain, ByteSpan sealed, ByteSpan context, ByteSpan key) {
  const ByteSpan cipher = sealed.subspan(kNonceSize);
  return crypto_aead_xchacha20poly1305_ietf_decrypt(plain, nullptr, nullptr, in(cipher), cipher.size(),
                                                    in(context), context.size(), in(sealed), in(key)) == 0;
}

}  // namespace

void wipe(std::span<std::byte> bytes) { sodium_memzero(bytes.data(), bytes.size()); }

bool are_equal(ByteSpan one, ByteSpan other) {
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

std::string to_hex(ByteSpan bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, in(bytes), bytes.size());
  return text;
}

std::string to_base64(ByteSpan bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), in(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();  // The length counts a closing NUL.
  return text;
}

bool from_hex(std::string_view text, std::span<std::byte> bytes) {
  return text.size() == 2 * bytes.size() &&
         sodium_hex2bin(out(bytes), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) == 0;
}

Secret::Secret() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

Secret::Secret(std::span<const std::byte, kSize> bytes) : Secret() {
  std::ranges::copy(bytes, bytes_.begin());
}

Secret Secret::random() {
  Secret secret;
  crypto_aead_xchacha20poly1305_ietf_keygen(out(secret.bytes_));
  return secret;
}

Bytes Secret::seal(ByteSpan plain, ByteSpan context) const {
  Bytes sealed(plain.size() + kOverhead);
  randombytes_buf(sealed.data(), kNonceSize);
  crypto_aead_xchacha20poly1305_ietf_encrypt(out(sealed) + kNonceSize, nullptr, in(plain), plain.size(),
                                             in(context), context.size(), nullptr, in(sealed), in(bytes_));
  return sealed;
}

std::optional<Bytes> Secret::open(ByteSpan sealed, ByteSpan context) const {
  if (sealed.size() < kOverhead) return std::nullopt;
  Bytes plain(sealed.size() - kOverhead);
  if (!decrypt(out(plain), sealed, context, bytes_)) return std::nullopt;
  return plain;
}

bool Secret::would_open(ByteSpan sealed, ByteSpan context) const {
  return sealed.size() >= kOverhead && decrypt(nullptr, sealed, context, bytes_);
}

Secret::Fingerprint Secret::fingerprint() const {
  Fingerprint hash{};
  crypto_generichash(out(hash), hash.size(), in(bytes_), bytes_.size(), nullptr, 0);
  return hash;
}

}  // namespace thenar
