#include "store/postgres/store.hpp"

#include <thread>

#include "store/postgres/pool.hpp"
#include "store/postgres/transaction.hpp"

namespace thenar::store::postgres {
namespace {

class PostgresStore final : public Store {
 public:
  // The format is read alone, since a newer one may have other columns.
  explicit PostgresStore(const Url& url) : pool_(url) {
    try {
      pool_.lend([&](const Pool::Loan& connection) {
        if (auto rows = connection->query("SELECT format FROM thenar.gallery"); rows.next())
          check_format(pool_.address(), rows.integer(0));
      });
    } catch (const Failure& failure) {
      if (!failure.is_missing_name()) throw;
      if (exists(url))
        throw Error(ErrorCode::invalid_gallery,
                    url.shown + ": the schema \"thenar\" is not a Thenar gallery");
      throw Error(
          ErrorCode::no_gallery,
          url.shown + ": this database has no gallery; check the name, or enrol someone to start one");
    }
  }

  std::string name() const override { return pool_.address().shown; }

  std::unique_ptr<Snapshot> read(const Expected& expected) override { return begin(begin_reading, expected); }

  std::unique_ptr<Transaction> write(const Expected& expected) override {
    try {
      return begin(begin_writing, expected);
    } catch (const Failure& failure) {
      if (!failure.is_lock_timeout()) throw;
      pool_.lend([](const Pool::Loan& connection) { evict_stalled_writer(*connection); });
      throw Failure(pool_.address(), "another process is holding the gallery; try again");
    }
  }

  // A client cannot reach PostgreSQL's log. docs/deploying.md says how long old rows last.
  void purge() override {}

  // A listener that is new or lost may have missed a change, so either ends the sleep. Failures are for the
  // read that follows to report.
  void await_change(std::chrono::milliseconds most) override {
    const auto deadline = std::chrono::steady_clock::now() + most;
    const bool was_listening = listener_ && listener_->is_open();
    try {
      if (was_listening) {
        listener_->await_notification(most);
      } else {
        listener_.emplace(pool_.address()).queue("LISTEN thenar");
        listener_->finish();
      }
    } catch (const Failure&) {
      if (!was_listening) std::this_thread::sleep_until(deadline);
    }
  }

 private:
  template <typename Begun>
  std::unique_ptr<Begun> begin(std::unique_ptr<Begun> (*start)(const Pool::Loan&, History&, const Expected&),
                               const Expected& expected) {
    std::unique_ptr<Begun> begun;
    while (!begun)
      pool_.lend([&](const Pool::Loan& connection) { begun = start(connection, history_, expected); });
    return begun;
  }

  Pool pool_;
  History history_;
  std::optional<Connection> listener_;
};

}  // namespace

bool exists(const Url& url) {
  const Address address(url);
  Connection connection(address);
  return is_taken(connection);
}

std::unique_ptr<Store> open(const Url& url) { return std::make_unique<PostgresStore>(url); }

bool create(const Url& url, const std::function<void(Transaction&)>& fill) {
  const Address address(url);
  const auto transaction = begin_creating(std::make_shared<Connection>(address));
  if (!transaction) return false;
  fill(*transaction);
  transaction->commit();
  return true;
}

}  // namespace thenar::store::postgres
