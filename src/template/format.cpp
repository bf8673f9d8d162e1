#include "template/format.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "elastic/encode.hpp"

namespace thenar {
namespace {

constexpr std::array<std::uint8_t, 8> kSignature = {0x89, 'T', 'H', 'E', 'N', 'A', 'R', '\n'};
constexpr std::uint16_t kFormatVersion = 1;

struct Record {
  std::array<std::uint8_t, 8> signature = kSignature;
  std::uint16_t format_version = kFormatVersion;
  std::uint16_t engine_version = elastic::kEngineVersion;
  std::uint8_t trait = 0;
  std::uint8_t framing = 0;
  std::uint16_t redundancy = 0;
  decltype(Region::pixels) region{};
  decltype(elastic::Code::cells) code{};
  std::uint32_t checksum = 0;
};
static_assert(std::endian::native == std::endian::little && std::has_unique_object_representations_v<Record>);
static_assert(sizeof(Record) == 11'860, "another layout needs another format version");

std::uint32_t checksum_of(const Record& record) {
  return crc32(0, reinterpret_cast<const Bytef*>(&record), offsetof(Record, checksum));
}

}  // namespace

bool has_template_signature(std::span<const std::byte> bytes) {
  return bytes.size() >= kSignature.size() &&
         std::memcmp(bytes.data(), kSignature.data(), kSignature.size()) == 0;
}

std::vector<std::byte> write_template(const Template::Content& content) {
  Record record{.trait = static_cast<std::uint8_t>(content.trait == Trait::vein),
                .framing = static_cast<std::uint8_t>(content.framing == Framing::crop),
                .redundancy = content.code.redundancy,
                .region = content.region.pixels,
                .code = content.code.cells};
  record.checksum = checksum_of(record);
  const auto bytes = std::as_bytes(std::span(&record, 1));
  return {bytes.begin(), bytes.end()};
}

Template::Content read_template(std::span<const std::byte> bytes, std::string_view name) {
  const auto invalid = [&](std::string_view cause) {
    return Error(ErrorCode::invalid_template, fmt::format("{}: {}", name, cause));
  };
  if (!has_template_signature(bytes)) throw invalid("not a Thenar template");
  Record record;
  std::memcpy(&record, bytes.data(), std::min(bytes.size(), sizeof record));
  if (record.format_version > kFormatVersion) {
    throw invalid(fmt::format("the template is damaged, or its format ({}) needs a newer Thenar",
                              record.format_version));
  }
  if (bytes.size() != sizeof record) {
    throw invalid(
        fmt::format("the template is damaged: it has {} bytes instead of {}", bytes.size(), sizeof record));
  }
  if (record.checksum != checksum_of(record)) throw invalid("the template is damaged: its checksum is wrong");
  if (record.format_version == 0 || record.trait > 1 || record.framing > 1)
    throw invalid("the template is damaged: its header is invalid");

  Template::Content content{record.trait == 0 ? Trait::palm : Trait::vein,
                            record.framing == 0 ? Framing::hand : Framing::crop,
                            {record.region},
                            {record.code, record.redundancy}};
  if (record.engine_version != elastic::kEngineVersion) {
    content.code = to_code(encode(content.region, content.trait, elastic::Pose::upright()));
  }
  // Scores are divided by the redundancy, so one that no code can have would inflate them.
  if (content.code.redundancy < elastic::Code::kRedundancyUnit)
    throw invalid("the template is damaged: its code is invalid");
  return content;
}

}  // namespace thenar
