#include "gallery/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "seal/wrap.hpp"

namespace thenar::gallery {
namespace {

constexpr std::uint8_t kRecordFormat = 1;

struct Head {
  std::uint8_t format = kRecordFormat;
  std::uint8_t waived = 0;  // As `bit_of` gives it, or 0.
  std::uint16_t samples = 0;
  std::uint16_t engine_version = elastic::kEngineVersion;
  std::uint16_t sketch_version = elastic::kSketchVersion;
};
struct Label {
  std::uint8_t hand = 0;
  std::uint8_t trait = 0;
};
static_assert(sizeof(Head) == 8 && sizeof(Label) == 2, "another layout needs another format version");

template <typename Value>
void append(Bytes& bytes, const Value& value) {
  static_assert(std::has_unique_object_representations_v<Value>);
  std::ranges::copy(std::as_bytes(std::span(&value, 1)), std::back_inserter(bytes));
}

template <typename Value>
bool take(ByteSpan& bytes, Value& value) {
  if (bytes.size() < sizeof value) return false;
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes = bytes.subspan(sizeof value);
  return true;
}

Label label_of(const Sample& sample) {
  return {static_cast<std::uint8_t>(sample.hand), static_cast<std::uint8_t>(index_of(sample.trait))};
}

std::optional<std::string> text_of(const std::optional<Bytes>& plain) {
  return plain ? std::optional(std::string(as_text(*plain))) : std::nullopt;
}

Secret data_key_of(const store::Header& header, const Key& key, const std::string& name) {
  if (const auto opened = unwrap(header.wrapped_key, key, header.identity, name)) return *opened;
  throw Error(ErrorCode::damaged_gallery, name + ": the gallery's header is damaged; restore a backup");
}

}  // namespace

Sample Sample::of(const Template& source, int hand) {
  const auto& content = source.content();
  return {hand, content.trait, content.code, elastic::to_sketch(content.region)};
}

bool Record::has(Trait trait) const { return std::ranges::count(samples, trait, &Sample::trait) > 0; }

int Record::hands() const {
  return samples.empty() ? 0 : std::ranges::max_element(samples, {}, &Sample::hand)->hand + 1;
}

std::vector<elastic::Code> Record::codes(int hand, Trait trait) const {
  std::vector<elastic::Code> found;
  for (const Sample& sample : samples)
    if (sample.hand == hand && sample.trait == trait) found.push_back(sample.code);
  return found;
}

Person Record::summary() const {
  Person person{id, std::vector<Person::Hand>(hands()), waived};
  for (const Sample& sample : samples) {
    Person::Hand& hand = person.hands[sample.hand];
    ++(sample.trait == Trait::palm ? hand.palms : hand.veins);
  }
  return person;
}

Sealer::Sealer(const store::Header& header, Key key, std::string name)
    : key_(std::move(key)),
      name_(std::move(name)),
      identity_(header.identity),
      wrapped_key_(header.wrapped_key),
      data_key_(data_key_of(header, key_, name_)) {}

store::Header Sealer::new_header(Bytes identity, const Key& key) {
  Bytes wrapped = wrap(Secret::random(), key, identity);
  return {std::move(identity), std::move(wrapped)};
}

Bytes Sealer::context(std::string_view kind, std::string_view id, ByteSpan detail) const {
  Bytes all;
  all.reserve(identity_.size() + kind.size() + detail.size() + id.size());
  for (const ByteSpan part :
       {ByteSpan(identity_), std::as_bytes(std::span(kind)), detail, std::as_bytes(std::span(id))})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

// The record's tag is in it, so a template opens only with the very list that it was written with.
Bytes Sealer::template_context(const store::Record& owner, const Record& record, std::size_t place) const {
  constexpr std::ptrdiff_t kTagSize = 16;
  Bytes detail(owner.sealed.end() - kTagSize, owner.sealed.end());
  append(detail, static_cast<std::uint8_t>(place));
  append(detail, label_of(record.samples[place]));
  return context("T", owner.id, detail);
}

store::PersonRows Sealer::seal(const Record& record) const {
  store::PersonRows rows;
  Bytes plain;
  append(plain, Head{.waived = static_cast<std::uint8_t>(record.waived ? bit_of(*record.waived) : 0),
                     .samples = static_cast<std::uint16_t>(record.samples.size())});
  for (const Sample& sample : record.samples) append(plain, label_of(sample));
  for (const Sample& sample : record.samples) {
    append(plain, sample.code);
    append(plain, sample.sketch);
    rows.traits |= bit_of(sample.trait);
  }
  rows.record = {.id = record.id, .sealed = data_key_.seal(plain, context("R", record.id))};
  for (std::size_t place = 0; place < record.samples.size(); ++place) {
    rows.templates.push_back(
        data_key_.seal(record.templates.at(place).to_bytes(), template_context(rows.record, record, place)));
  }
  return rows;
}

std::optional<Record> Sealer::open(const store::Record& row) const {
  const auto plain = data_key_.open(row.sealed, context("R", row.id));
  if (!plain) return std::nullopt;
  ByteSpan rest = *plain;
  Head head;
  if (!take(rest, head)) return std::nullopt;
  if (head.format != kRecordFormat) {
    throw Error(ErrorCode::invalid_gallery,
                fmt::format("{}: the format of a record ({}) needs a newer Thenar", name_, head.format));
  }
  Record record{.id = row.id,
                .samples = std::vector<Sample>(head.samples),
                .outdated = head.engine_version != elastic::kEngineVersion ||
                            head.sketch_version != elastic::kSketchVersion,
                .version = row.version};
  for (const Trait trait : kTraits)
    if (head.waived == bit_of(trait)) record.waived = trait;
  for (Sample& sample : record.samples) {
    Label label;
    if (!take(rest, label) || label.hand >= kMaxHands || label.trait >= kTraits.size()) return std::nullopt;
    sample.hand = label.hand;
    sample.trait = kTraits[label.trait];
  }
  if (record.outdated) return record;
  for (Sample& sample : record.samples)
    if (!take(rest, sample.code) || !take(rest, sample.sketch)) return std::nullopt;
  return record;
}

std::optional<Record> Sealer::open(const store::PersonRows& rows) const {
  auto record = open(rows.record);
  if (!record || record->samples.size() != rows.templates.size()) return std::nullopt;
  for (std::size_t place = 0; place < rows.templates.size(); ++place) {
    const auto plain = data_key_.open(rows.templates[place], template_context(rows.record, *record, place));
    if (!plain) return std::nullopt;
    const Template& opened = record->templates.emplace_back(Template::from_bytes(*plain, name_));
    if (record->outdated) record->samples[place] = Sample::of(opened, record->samples[place].hand);
  }
  return record;
}

std::optional<Record> Sealer::check(const store::PersonRows& rows) const {
  auto record = open(rows.record);
  if (!record || record->samples.size() != rows.templates.size()) return std::nullopt;
  for (std::size_t place = 0; place < rows.templates.size(); ++place) {
    if (!data_key_.would_open(rows.templates[place], template_context(rows.record, *record, place)))
      return std::nullopt;
  }
  return record;
}

Bytes Sealer::context_of(const store::Note& note) const {
  return context("N", note.key, std::as_bytes(std::span(&note.expires, 1)));
}

Bytes Sealer::context_of(const store::Event& event) const {
  const std::array fields = {event.number, event.time};
  return context("E", "", std::as_bytes(std::span(fields)));
}

store::Note Sealer::seal(store::Note note, std::string_view text) const {
  note.sealed = data_key_.seal(std::as_bytes(std::span(text)), context_of(note));
  return note;
}

store::Event Sealer::seal(store::Event event, std::string_view text) const {
  event.sealed = data_key_.seal(std::as_bytes(std::span(text)), context_of(event));
  return event;
}

std::optional<std::string> Sealer::open(const store::Note& note) const {
  return text_of(data_key_.open(note.sealed, context_of(note)));
}

std::optional<std::string> Sealer::open(const store::Event& event) const {
  return text_of(data_key_.open(event.sealed, context_of(event)));
}

}  // namespace thenar::gallery
