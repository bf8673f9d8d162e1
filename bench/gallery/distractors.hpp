#pragma once

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "gallery/content.hpp"
#include "gallery/made_up_hands.hpp"

namespace thenar::bench {

/// Each is sealed and stored like anyone else, but with no duplicate check. Their textures repeat, which
/// saves minutes and no work in a search: each round passes on a fixed share of the gallery.
inline void add_distractors(const Gallery& gallery, std::size_t wanted) {
  constexpr std::size_t kTextures = 10'000;
  constexpr std::size_t kPerCommit = 2000;
  gallery::Vault& vault = gallery.content().vault;
  const auto id_of = [](std::size_t nth) { return fmt::format("made-up {:07}", nth); };
  std::vector<gallery::Record> textures;
  for (std::size_t first = 0; first < wanted; first += kPerCommit) {
    const auto session = vault.write();
    if (session.rows->record(id_of(first))) continue;
    for (auto hand = static_cast<std::uint32_t>(textures.size()); hand < std::min(wanted, kTextures);
         ++hand) {
      const Template made = test::made_up({1000 + hand});
      textures.push_back({.samples = {gallery::Sample::of(made, 0)}, .templates = {made}});
    }
    make_in_parallel_take_in_order(
        std::min(kPerCommit, wanted - first),
        [&](std::size_t nth) {
          gallery::Record record = textures[(first + nth) % kTextures];
          record.id = id_of(first + nth);
          return session.view.sealer().seal(record);
        },
        [&](std::size_t, store::PersonRows&& rows) { session.rows->put(rows); });
    session.rows->commit();
  }
}

}  // namespace thenar::bench
