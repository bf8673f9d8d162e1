#pragma once

#include <deque>
#include <shared_mutex>

#include "gallery/shelf.hpp"
#include "gallery/vault.hpp"

namespace thenar::gallery {

/// The codes of everyone written after some version, in memory. It only suggests whom to look at: decisions
/// are made on what the store holds. Safe to share between threads.
class Index {
 public:
  struct Hit {
    std::string id;
    Score score;  ///< Of the person's best sample, before anything lowers it.
  };

  /// The index as it was at one moment. While one lives, people can be added to the index but not taken out,
  /// so its thread must let it go before catching up again.
  class Moment {
   public:
    /// Up to `most` of the people written after a version, the best first.
    std::vector<Hit> search(const Probe& probe, std::size_t most, Effort effort,
                            store::Version after = 0) const;

    std::size_t people() const { return people_; }
    std::size_t damaged() const { return damaged_; }

   private:
    friend Index;
    explicit Moment(Index& index);

    Index& index_;
    std::shared_lock<std::shared_mutex> nobody_leaves_;
    std::array<Shelf, kTraits.size()> shelves_;
    std::size_t people_;
    std::size_t damaged_;
  };

  explicit Index(store::Version after = 0) : start_(after), version_(after) {}

  /// The result is at least as new as `view`. In a new era of the store the index starts again.
  Moment catch_up(const View& view);

 private:
  struct Owner {
    enum class State : std::uint8_t { current, damaged, retired };

    store::Version version = 0;
    std::string id;
    /// On each trait's shelf, the person's codes run from here to where the next person's start.
    std::array<std::uint32_t, kTraits.size()> first{};
    State state = State::current;
  };

  void add(const store::Record& row, const std::optional<Record>& record);
  void retire(store::Version version);
  void clear();
  std::size_t first_code_after(store::Version version, std::size_t shelf) const;

  const store::Version start_;
  // Every moment is made under this one, so searches cannot keep a removal waiting for ever.
  std::mutex catching_up_;
  std::int64_t era_ = 0;
  store::Version version_;
  std::size_t people_ = 0;
  std::size_t damaged_ = 0;
  // Moments share it, and whoever takes people out holds it alone.
  std::shared_mutex leaving_;
  // Held to add an owner, and by a moment to look one up.
  std::mutex growing_;
  std::deque<Owner> owners_;  // By version.
  std::array<Shelf, kTraits.size()> shelves_;
};

}  // namespace thenar::gallery
