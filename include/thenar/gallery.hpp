#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "thenar/export.hpp"
#include "thenar/key.hpp"
#include "thenar/score.hpp"
#include "thenar/template.hpp"

namespace thenar {

inline constexpr std::size_t kMaxIdBytes = 200;
/// Of each trait of each hand.
inline constexpr std::size_t kMaxSamples = 32;
inline constexpr std::size_t kMaxCandidates = 1000;
/// The most often that one search names anyone for a stranger, whatever the gallery's size.
inline constexpr double kFalseIdentificationRate = 1e-3;

/// Throws `Error` unless `id` is 1 to `kMaxIdBytes` bytes of UTF-8 with no control character.
THENAR_API void check_id(std::string_view id);

/// A gallery's location as it may be shown or logged: a file as it is, and a URL without its password.
THENAR_API std::string without_password(std::string_view location);

/// The least score with which a search among so many people names one. Never below `threshold_for(fmr)`.
THENAR_API Score identification_threshold(std::size_t people, double fmr = kDefaultFmr);

struct Person {
  struct Hand {
    int palms = 0;  ///< Samples held.
    int veins = 0;
  };

  std::string id;
  std::vector<Hand> hands;      ///< One or two, in the order of enrolment; none if the record is damaged.
  std::optional<Trait> waived;  ///< Enrolled, but neither asked for nor scored.
};

enum class EnrollAs {
  same_hand,    ///< A new person, or more samples of a hand that the person has.
  other_hand,   ///< The same, or the person's second hand.
  replacement,  ///< Everything held under the id is removed.
};

/// From a switch for each of the last two. Throws `Error` if both are on.
inline EnrollAs enroll_as(bool other_hand, bool replace) {
  if (other_hand && replace)
    throw Error(ErrorCode::invalid_argument, "an enrolment may add the other hand or replace, but not both");
  return replace ? EnrollAs::replacement : other_hand ? EnrollAs::other_hand : EnrollAs::same_hand;
}

struct EnrollOptions {
  EnrollAs as = EnrollAs::same_hand;
  bool allow_duplicate = false;  ///< Enrol the hand even if it is enrolled under another id.
};

struct Enrollment {
  Person person;
  int added = 0;  ///< Samples that were not held already.
};

struct Candidate {
  std::string id;
  Score score;                   ///< What `verify` gives; with a trait `missing`, what the other gives alone.
  std::optional<Trait> missing;  ///< The person must present this too, and so is not a match.
};

struct IdentifyOptions {
  std::size_t top = 1;  ///< Candidates wanted, from 1 to `kMaxCandidates`.
  double fmr = kDefaultFmr;
};

struct Identification {
  std::optional<std::string> match;
  std::vector<Candidate> candidates;  ///< The best first, whether they match or not.
  Score threshold;
  std::size_t people = 0;   ///< Searched.
  std::size_t damaged = 0;  ///< Records that were met and left out.
};

/// Enrolled people and their sealed templates. Copies share one connection and one index, and every call is
/// safe from any thread and beside other processes. Each call sees all changes that were acknowledged before
/// it began. Each change is made whole or not at all, and is on the disk when its call returns.
///
/// A location is an SQLite file or a `postgresql://` URL. Calls throw `Error` for an id that is not enrolled,
/// a person whose rows are damaged, a failing disk, a file that has been moved or replaced, and a database
/// that is out of reach. A gallery must not be used, or destroyed, in the child of a `fork`.
class THENAR_API Gallery {
 public:
  /// `$XDG_DATA_HOME/thenar/gallery.db`, or the same under `~/.local/share`.
  static std::string default_location();

  /// Makes nothing. Throws `Error` if the gallery or its key is missing, or the key is another's.
  /// It reads no person, so it costs the same at any size; the first search reads everyone's codes.
  static Gallery open(const std::string& location, const std::filesystem::path& key_file);

  /// The same, except that a missing gallery is made, and with it a missing key. See `Key::is_new`.
  static Gallery open_or_create(const std::string& location, const std::filesystem::path& key_file);

  Key key() const;

  /// Stores samples of one hand under `id`. Refuses, and stores nothing, if they do not match each other, if
  /// the hand is enrolled under another id, or if `id` has another hand and `options` does not allow for it.
  /// A sample that is held already is not stored twice, so a call may safely be repeated.
  Result<Enrollment> enroll(std::string_view id, std::span<const Template> samples,
                            const EnrollOptions& options = {});

  /// Whether `probe`, one template per trait, shows a hand of that person. The score is lowered if the probe
  /// resembles other people too. A trait that the person lacks is ignored; throws `Error` if one is missing.
  Comparison verify(std::string_view id, std::span<const Template> probe, double fmr = kDefaultFmr) const;

  /// Whose hand `probe` shows, if anyone's. `verify` would accept whoever is named.
  Identification identify(std::span<const Template> probe, const IdentifyOptions& options = {}) const;

  /// Brings the index up to date now, instead of in the next search. Returns the number of people in it.
  std::size_t load() const;
  /// Sleeps for `most`, or less if PostgreSQL tells of a change. For one thread at a time, between `load`s.
  void await_change(std::chrono::milliseconds most) const;

  /// Up to `most` people whose ids follow `after`, in the order of their bytes. It reads no template.
  /// With `containing`, only ids that hold that text, whatever the case of its ASCII letters.
  std::vector<Person> list(std::string_view after = {},
                           std::size_t most = std::numeric_limits<std::size_t>::max(),
                           std::string_view containing = {}) const;

  /// Lets someone enrolled with both traits pass without one of them. Nothing asks for both again.
  Person waive(std::string_view id, std::optional<Trait> trait);

  /// Removes a person, damaged or not, and in an SQLite file overwrites their templates. That waits for
  /// older reads, such as a backup; if it gives up and throws, the person is removed, and a second call
  /// finishes the overwriting and throws `unknown_id`.
  void remove(std::string_view id);

  /// For the library's own use.
  class THENAR_INTERNAL Content;
  Content& content() const { return *content_; }

 private:
  explicit Gallery(std::shared_ptr<Content> content) : content_(std::move(content)) {}

  std::shared_ptr<Content> content_;
};

}  // namespace thenar
