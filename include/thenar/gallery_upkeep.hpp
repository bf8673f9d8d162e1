#pragma once

#include <cstdint>
#include <functional>

#include "thenar/evaluate.hpp"
#include "thenar/export.hpp"
#include "thenar/gallery.hpp"

/// Work on a whole gallery. All of it may run while the gallery is in use, and may be interrupted.
namespace thenar {

/// Called from any thread, never from two at once. It may throw to stop the work.
using GalleryProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

struct BulkEnrollment {
  struct LeftOut {
    std::size_t line = 0;  ///< In the manifest, from 1; 0 if a folder was given.
    std::string id;
    std::filesystem::path file;
    std::string reason;  ///< The name of a `RefusalReason`, or of an `ErrorCode` if the row has a fault.
    std::string advice;
  };

  std::size_t rows = 0;
  std::size_t people = 0;  ///< With a hand that is now enrolled, by this run or an earlier one.
  std::size_t added = 0;   ///< Samples that were not held already.
  std::vector<LeftOut> refused;
};

/// A manifest whose rows, ids and files have been looked over, so that a bad one need not start a gallery.
/// The id of a row is its `person`, or failing that its `hand`.
class THENAR_API Roster {
 public:
  /// Throws `Error`, naming the line, on a fault in the manifest, a bad id or a missing file.
  explicit Roster(const std::filesystem::path& manifest, PictureKind pictures = {});

  /// Enrols each hand from its usable rows by the rules of `Gallery::enroll`, on all cores. Of two hands that
  /// are duplicates the earlier is kept. Running it again adds only what is missing. Progress is in rows.
  BulkEnrollment enroll_in(Gallery& gallery, bool allow_duplicate = false,
                           const GalleryProgress& progress = {}) const;

  /// For the library's own use.
  struct THENAR_INTERNAL Content;

 private:
  std::shared_ptr<const Content> content_;
};

struct Duplicate {
  std::string id;
  std::string other_id;  ///< The later in the order of bytes.
  Score score;
};

/// The pairs of ids that share a hand, by the test that enrolment applies; the most alike first.
THENAR_API std::vector<Duplicate> find_duplicates(const Gallery& gallery,
                                                  const GalleryProgress& progress = {});

struct GalleryCheck {
  std::size_t people = 0;
  std::vector<std::string> damaged;  ///< The ids of people who cannot be recognised until enrolled again.
  std::vector<std::string> faults;   ///< What the database finds wrong with its own structure.
  std::size_t outdated = 0;          ///< People whose codes another engine made. See `upgrade`.

  bool is_sound() const { return damaged.empty() && faults.empty(); }
};

/// Checks the seal of every row, and the database's own structure. It changes nothing.
THENAR_API GalleryCheck check(const Gallery& gallery, const GalleryProgress& progress = {});

/// Writes the gallery as it is at one moment, still sealed and under the same key, to a new location, and
/// then checks what it wrote. Throws `Error` if anything is there already. Progress counts each person twice.
THENAR_API GalleryCheck copy(const Gallery& gallery, const std::string& destination,
                             const GalleryProgress& progress = {});

/// Seals everything again under a new data key, wrapped by `Key::renewed`, in one transaction. Throws
/// `Error`, and changes nothing in the gallery, if a person is damaged.
THENAR_API void rekey(Gallery& gallery, const GalleryProgress& progress = {});

/// Stores the codes that are otherwise derived again each time an outdated person is read. Other writers go
/// on meanwhile. Returns how many people were rewritten.
THENAR_API std::size_t upgrade(Gallery& gallery, const GalleryProgress& progress = {});

}  // namespace thenar
