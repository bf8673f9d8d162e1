#include <algorithm>
#include <future>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "gallery/application.hpp"
#include "manifest/presentations.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar {

struct Roster::Content {
  struct Hand {
    std::string id;
    std::uint32_t person = 0;
    std::vector<std::size_t> rows;
  };

  Manifest manifest;
  std::vector<Hand> hands;
};

namespace {

using Hand = Roster::Content::Hand;

// One hand on its way from its files to the store.
class Entry {
 public:
  // Reads and screens it.
  Entry(const Manifest& manifest, const Hand& listed, Gallery::Content& gallery, bool allow_duplicate)
      : hand(&listed), manifest_(&manifest) {
    std::vector<Template> samples;
    for (const std::size_t row : hand->rows) read(manifest.rows[row], samples);
    if (samples.empty()) return;
    gallery::Application made(hand->id, samples, allow_duplicate);
    try {
      const auto outcome = made.screen(gallery, EnrollAs::same_hand, gallery::kBriskSearch);
      if (!outcome) application = std::move(made);
      if (outcome && !*outcome) leave_out(outcome->refusal());
      held_already = outcome && *outcome;
    } catch (const Error& error) {
      // One person's damaged record does not stop the load.
      if (error.code() != ErrorCode::damaged_gallery) throw;
      for (const auto* row : usable_) leave_out(*row, 0, name_of(error.code()), error.what());
    }
  }

  // The samples added, or nothing if the hand is left out.
  std::optional<int> write(const gallery::Session<store::Transaction>& session, gallery::Index& recent,
                           EnrollAs as) {
    if (held_already) return 0;
    if (!application) return std::nullopt;
    const auto change = application->decide(session.view, recent, as);
    if (!change) {
      is_another_hand = change.refusal().reason == RefusalReason::different_hand;
      leave_out(change.refusal());
      return std::nullopt;
    }
    if (change->added > 0) session.rows->put(session.view.sealer().seal(change->record));
    return change->added;
  }

  const Hand* hand;
  std::optional<gallery::Application> application;  // While there is something to write.
  bool held_already = false;
  bool is_another_hand = false;  // Than the id has, and refused for that.
  std::vector<BulkEnrollment::LeftOut> left_out;

 private:
  void read(const Manifest::Row& row, std::vector<Template>& samples) {
    std::vector<Template> made;
    for (std::size_t column = 0; column < manifest_->columns.size(); ++column) {
      const auto [trait, framing] = manifest_->columns[column];
      try {
        const auto sample = Template::from_file(manifest_->path_of(row, column), trait, framing);
        if (!sample) return leave_out(row, column, name_of(sample.refusal().reason), sample.refusal().advice);
        made.push_back(*sample);
      } catch (const Error& error) {
        return leave_out(row, column, name_of(error.code()), error.what());
      }
    }
    // Past this many the hand will be refused, so a column that names few hands cannot fill the memory.
    for (const Template& sample : made)
      if (samples.size() <= gallery::kTraits.size() * kMaxSamples && !gallery::holds(samples, sample))
        samples.push_back(sample);
    usable_.push_back(&row);
  }

  void leave_out(const Manifest::Row& row, std::size_t column, std::string_view reason, std::string advice) {
    left_out.push_back(
        {row.line, hand->id, manifest_->path_of(row, column), std::string(reason), std::move(advice)});
  }

  void leave_out(const Refusal& refusal) {
    for (const auto* row : usable_) leave_out(*row, 0, name_of(refusal.reason), refusal.advice);
  }

  const Manifest* manifest_;
  std::vector<const Manifest::Row*> usable_;
};

// Writes entries in order, many to a transaction.
class Loader {
 public:
  Loader(Gallery::Content& gallery, const Manifest& manifest, const GalleryProgress& progress)
      : gallery_(gallery),
        progress_(progress),
        has_a_hand_(manifest.people),
        result_{.rows = manifest.rows.size()} {}

  void take(Entry entry) {
    // Enough to spread the wait for the disk, and few enough that the other cores do not run out of work.
    constexpr std::size_t kRowsPerCommit = 16;
    rows_taken_ += entry.hand->rows.size();
    waiting_.push_back(std::move(entry));
    if (rows_taken_ - rows_sent_ >= kRowsPerCommit) start_commit();
  }

  // Returns when all that was taken is on the disk.
  void commit() {
    start_commit();
    await_commit();
  }

  // The hands to try again, since the person's enrolled hand came later in the manifest.
  std::vector<const Hand*> take_vouched_for() {
    std::vector<const Hand*> hands;
    for (auto& [hand, left_out] : std::exchange(doubtful_, {})) {
      if (has_a_hand_[hand->person]) {
        hands.push_back(hand);
      } else {
        std::ranges::move(left_out, std::back_inserter(result_.refused));
      }
    }
    return hands;
  }

  BulkEnrollment finish() {
    std::ranges::stable_sort(result_.refused, {}, &BulkEnrollment::LeftOut::line);
    return std::move(result_);
  }

 private:
  // On a thread of its own, so that no core stands idle while it waits for the disk.
  void start_commit() {
    await_commit();
    if (waiting_.empty()) return;
    rows_sent_ = rows_taken_;
    committing_ = std::async(std::launch::async,
                             [this, done = rows_sent_, entries = std::exchange(waiting_, {})]() mutable {
                               write(entries);
                               if (progress_) progress_(std::min(done, result_.rows), result_.rows);
                             });
  }

  void await_commit() {
    if (committing_.valid()) committing_.get();
  }

  void write(std::span<Entry> entries) {
    const auto session = gallery_.vault.write();
    store::Version screened = session.rows->header().latest;
    for (const Entry& entry : entries)
      if (entry.application) screened = std::min(screened, entry.application->screened());
    gallery::Index recent(screened);
    for (Entry& entry : entries) {
      // The manifest vouches for a second hand only once its first has proved to be this person's.
      const bool is_second = has_a_hand_[entry.hand->person];
      if (const auto added =
              entry.write(session, recent, is_second ? EnrollAs::other_hand : EnrollAs::same_hand)) {
        result_.added += *added;
        result_.people += is_second ? 0 : 1;
        has_a_hand_[entry.hand->person] = true;
      }
      if (entry.is_another_hand && !is_second) {
        doubtful_.emplace_back(entry.hand, std::move(entry.left_out));
      } else {
        std::ranges::move(entry.left_out, std::back_inserter(result_.refused));
      }
    }
    session.rows->commit();
  }

  Gallery::Content& gallery_;
  const GalleryProgress& progress_;
  std::vector<bool> has_a_hand_;  // For each person of the manifest.
  std::vector<Entry> waiting_;
  std::vector<std::pair<const Hand*, std::vector<BulkEnrollment::LeftOut>>> doubtful_;
  std::size_t rows_taken_ = 0;
  std::size_t rows_sent_ = 0;
  BulkEnrollment result_;
  std::future<void> committing_;  // Last, since its end waits for a thread that uses the others.
};

}  // namespace

Roster::Roster(const std::filesystem::path& manifest_file, PictureKind pictures) {
  Content content{Manifest::read(manifest_file, pictures)};
  const Manifest& manifest = content.manifest;
  const auto person_column = manifest.index_of("person");
  content.hands.resize(manifest.hands);
  for (std::size_t nth = 0; nth < manifest.rows.size(); ++nth) {
    const Manifest::Row& row = manifest.rows[nth];
    Hand& hand = content.hands[row.hand_index];
    if (hand.rows.empty()) hand = {row.hand, row.person_index};
    if (person_column && !row.cells[*person_column].empty()) hand.id = row.cells[*person_column];
    hand.rows.push_back(nth);
  }
  for (const Hand& hand : content.hands) {
    try {
      check_id(hand.id);
    } catch (const Error& error) {
      throw manifest.fault(manifest.rows[hand.rows.front()].line, error.what());
    }
  }
  check_files(manifest);
  content_ = std::make_shared<const Content>(std::move(content));
}

BulkEnrollment Roster::enroll_in(Gallery& gallery, bool allow_duplicate,
                                 const GalleryProgress& progress) const {
  Loader loader(gallery.content(), content_->manifest, progress);
  std::vector<const Hand*> hands(content_->hands.size());
  std::iota(hands.begin(), hands.end(), content_->hands.data());
  for (; !hands.empty(); hands = loader.take_vouched_for()) {
    make_in_parallel_take_in_order(
        hands.size(),
        [&](std::size_t nth) {
          return Entry(content_->manifest, *hands[nth], gallery.content(), allow_duplicate);
        },
        [&](std::size_t, Entry entry) { loader.take(std::move(entry)); });
    loader.commit();
  }
  return loader.finish();
}

}  // namespace thenar
