#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "seal/wrap.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;
using test::throws;

Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

Secret::Fingerprint fingerprint_of(const Key& key) { return key.content().secrets.back().fingerprint(); }

TEST(Secret, OpensOnlyWhatItSealedInTheSameContext) {
  const Secret secret = Secret::random();
  const Bytes plain = bytes_of("a template");
  const Bytes sealed = secret.seal(plain, bytes_of("ann"));
  EXPECT_EQ(secret.open(sealed, bytes_of("ann")), plain);
  EXPECT_TRUE(secret.would_open(sealed, bytes_of("ann")));
  EXPECT_FALSE(secret.open(sealed, bytes_of("bob")));
  EXPECT_FALSE(secret.would_open(sealed, bytes_of("bob")));
  EXPECT_FALSE(Secret::random().open(sealed, bytes_of("ann")));
  EXPECT_NE(secret.seal(plain, bytes_of("ann")), sealed);
}

TEST(Secret, DetectsEveryChangedByteAndEveryCut) {
  const Secret secret = Secret::random();
  const Bytes sealed = secret.seal(bytes_of("a template"), {});
  for (std::size_t i = 0; i < sealed.size(); ++i) {
    Bytes changed = sealed;
    changed[i] ^= std::byte{1};
    EXPECT_FALSE(secret.open(changed, {})) << i;
    EXPECT_FALSE(secret.open(ByteSpan(sealed).first(i), {})) << i;
    EXPECT_FALSE(secret.would_open(changed, {}) || secret.would_open(ByteSpan(sealed).first(i), {})) << i;
  }
}

TEST(Key, IsMadeOnceAndForItsOwnerOnly) {
  const test::ScratchFolder folder;
  const fs::path file = folder / "config/thenar/key";
  const Key made = Key::load_or_create(file);
  const Key found = Key::load_or_create(file);
  EXPECT_TRUE(made.is_new());
  EXPECT_FALSE(found.is_new());
  EXPECT_EQ(fingerprint_of(made), fingerprint_of(found));
  EXPECT_EQ(status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(status(file.parent_path()).permissions() & fs::perms::all, fs::perms::owner_all);
}

TEST(Key, RacingCreatorsAllGetTheSameOne) {
  const test::ScratchFolder folder;
  std::array<std::optional<Key>, 8> keys;
  {
    std::vector<std::jthread> racers;
    racers.reserve(keys.size());
    for (auto& key : keys) racers.emplace_back([&] { key = Key::load_or_create(folder / "key"); });
  }
  EXPECT_EQ(std::ranges::count(keys, true, [](const auto& key) { return key->is_new(); }), 1);
  for (const auto& key : keys) EXPECT_EQ(fingerprint_of(*key), fingerprint_of(Key::load(folder / "key")));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Key, LoadingAMissingOneMakesNone) {
  const test::ScratchFolder folder;
  EXPECT_TRUE(throws([&] { return Key::load(folder / "key"); }, ErrorCode::invalid_key, "no such key file"));
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(Key, ADamagedOrForeignFileIsReportedAndLeftAlone) {
  const test::ScratchFolder folder;
  Key::load_or_create(folder / "good");
  const std::string good = folder.read("good");
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] ^= 1;
    for (const std::string& bad : {changed, good.substr(0, i)}) {
      EXPECT_TRUE(throws([&] { return Key::load_or_create(folder.write("bad", bad)); },
                         ErrorCode::invalid_key, "bad: "));
      EXPECT_EQ(folder.read("bad"), bad);
    }
  }
}

TEST(Key, OpensWhatAnEarlierSecretInItsFileWrapped) {
  const test::ScratchFolder folder;
  const Key earlier = Key::load_or_create(folder / "earlier");
  const Key later = Key::load_or_create(folder / "later");
  constexpr std::size_t kHeaderSize = 10;
  const Key both =
      Key::load(folder.write("both", folder.read("earlier") + folder.read("later").substr(kHeaderSize)));
  const Secret data_key = Secret::random();
  const Bytes wrapped = wrap(data_key, earlier, {});
  EXPECT_EQ(unwrap(wrapped, both, {}, "store")->fingerprint(), data_key.fingerprint());
  EXPECT_TRUE(unwrap(wrap(data_key, both, {}), later, {}, "store"));
  EXPECT_FALSE(unwrap(wrapped, both, bytes_of("elsewhere"), "store"));
  EXPECT_TRUE(
      throws([&] { return unwrap(wrapped, later, {}, "store"); }, ErrorCode::invalid_key, "another key"));
}

}  // namespace
}  // namespace thenar
