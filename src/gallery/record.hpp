#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "elastic/sketch.hpp"
#include "seal/secret.hpp"
#include "store/store.hpp"
#include "template/content.hpp"
#include "thenar/gallery.hpp"

namespace thenar::gallery {

inline constexpr std::array kTraits = {Trait::palm, Trait::vein};
inline constexpr int kMaxHands = 2;

constexpr std::size_t index_of(Trait trait) { return static_cast<std::size_t>(trait); }
constexpr int bit_of(Trait trait) { return 1 << index_of(trait); }

/// What a comparison needs of one stored template.
struct Sample {
  static Sample of(const Template& source, int hand);

  int hand = 0;
  Trait trait = Trait::palm;
  elastic::Code code;
  elastic::Sketch sketch;
};

/// A person, unsealed.
struct Record {
  bool has(Trait trait) const;
  bool needs(Trait trait) const { return has(trait) && waived != trait; }
  int hands() const;
  std::vector<elastic::Code> codes(int hand, Trait trait) const;
  Person summary() const;

  std::string id;
  std::optional<Trait> waived;
  std::vector<Sample> samples;
  std::vector<Template> templates;  ///< One for each sample, if they were read.
  bool outdated = false;            ///< The stored codes are another engine's.
  store::Version version = 0;       ///< As it was read.
};

/// Turns records into rows and back, under one gallery's data key. The layout is in docs/formats.md.
class Sealer {
 public:
  /// Throws `Error`, naming `name`, if the header was sealed under another key or is damaged.
  Sealer(const store::Header& header, Key key, std::string name);
  /// A header with a new data key.
  static store::Header new_header(Bytes identity, const Key& key);

  bool belongs_to(const store::Header& header) const { return header.wrapped_key == wrapped_key_; }
  const Key& key() const { return key_; }

  /// `record` must have its templates.
  store::PersonRows seal(const Record& record) const;

  /// With the templates, and this engine's codes. Nothing if any row is altered, lost or out of its place.
  std::optional<Record> open(const store::PersonRows& rows) const;
  /// The record alone, as below, if the templates would open too.
  std::optional<Record> check(const store::PersonRows& rows) const;
  /// Without the templates. If it is outdated, its samples have no codes.
  std::optional<Record> open(const store::Record& row) const;

  /// Notes and events hold text, bound to all their other fields. These take one whose `sealed` is ignored.
  store::Note seal(store::Note note, std::string_view text) const;
  store::Event seal(store::Event event, std::string_view text) const;
  std::optional<std::string> open(const store::Note& note) const;
  std::optional<std::string> open(const store::Event& event) const;

 private:
  Bytes context_of(const store::Note& note) const;
  Bytes context_of(const store::Event& event) const;
  Bytes context(std::string_view kind, std::string_view id, ByteSpan detail = {}) const;
  Bytes template_context(const store::Record& owner, const Record& record, std::size_t place) const;

  Key key_;
  std::string name_;
  Bytes identity_;
  Bytes wrapped_key_;
  Secret data_key_;
};

}  // namespace thenar::gallery
