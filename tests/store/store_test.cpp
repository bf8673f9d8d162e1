// What every store must do. tests/postgres runs it a second time.
#include <gmock/gmock.h>

#include <future>
#include <map>

#include "gallery/scratch_gallery.hpp"
#include "store/store.hpp"

namespace thenar::test {
namespace {

using store::Transaction;
using testing::ElementsAre;
using testing::IsEmpty;

Bytes bytes_of(std::string_view text) {
  const ByteSpan all = std::as_bytes(std::span(text));
  return {all.begin(), all.end()};
}

store::PersonRows rows_of(const std::string& id, const std::string& content = "x", int traits = 1) {
  return {{id, 0, bytes_of(content)}, traits, {bytes_of(content + "1"), {}, bytes_of(content + "3")}};
}

template <typename Row, typename Field>
std::vector<Field> each(const std::vector<Row>& rows, Field Row::* field) {
  std::vector<Field> fields(rows.size());
  std::ranges::transform(rows, fields.begin(), field);
  return fields;
}

class AnyStore : public ScratchGallery {
 protected:
  std::unique_ptr<store::Store> made(const std::function<void(Transaction&)>& fill = [](auto&) {}) const {
    EXPECT_TRUE(store::create(file, fill));
    return store::open(file);
  }

  static void change(store::Store& store, const std::function<void(Transaction&)>& work) {
    const auto rows = store.write();
    work(*rows);
    rows->commit();
  }
};

TEST_F(AnyStore, AppearsWholeOrNotAtAllAndIsNeverOverwritten) {
  const auto fill = [](Transaction& rows) {
    rows.set_keys({bytes_of("identity"), bytes_of("key")});
    rows.put(rows_of("a"));
  };
  const auto fill_and_fail = [&](Transaction& rows) {
    fill(rows);
    EXPECT_TRUE(rows.record("a"));
    throw std::domain_error("stop");
  };
  EXPECT_THROW(store::create(file, fill_and_fail), std::domain_error);
  EXPECT_FALSE(store::exists(file));
  EXPECT_TRUE(throws([&] { return store::open(file); }, ErrorCode::no_gallery));

  const auto store = made(fill);
  EXPECT_TRUE(store::exists(file));
  EXPECT_FALSE(store::create(file, [](Transaction& rows) { rows.put(rows_of("b")); }));
  const auto rows = store->read();
  EXPECT_EQ(rows->header().identity, bytes_of("identity"));
  EXPECT_EQ(rows->header().wrapped_key, bytes_of("key"));
  EXPECT_EQ(rows->header().latest, 1);
  EXPECT_THAT(rows->ids("", 9), ElementsAre("a"));
  EXPECT_THAT(rows->faults(), IsEmpty());
}

TEST_F(AnyStore, KeepsAnyBytesAndOrdersIdsAndKeysByThem) {
  const std::vector<std::string> names = {" ", "'; --", "B", "Z", "\\x41", "a", "a b", "ab", "é", "李", "🖐"};
  std::string content(1 << 20, '\0');
  std::ranges::generate(content, std::minstd_rand(1));
  const auto store = made([&](Transaction& rows) {
    for (const std::string& name : std::vector(names.rbegin(), names.rend())) {
      rows.put(rows_of(name, name == "é" ? content : name));
      rows.put_note({name, store::kNever, bytes_of(name)});
    }
  });
  const auto rows = store->read();
  EXPECT_EQ(rows->ids("", SIZE_MAX), names);
  EXPECT_THAT(rows->ids("a", 2), ElementsAre("a b", "ab"));
  EXPECT_EQ(each(rows->notes("", SIZE_MAX), &store::Note::key), names);
  EXPECT_THAT(each(rows->notes("Z", 2), &store::Note::sealed), ElementsAre(bytes_of("\\x41"), bytes_of("a")));
  EXPECT_TRUE(rows->person("é")->templates == rows_of("", content).templates);
  EXPECT_TRUE(rows->record("é")->sealed == bytes_of(content));
  const std::vector<std::string> some = {"b", "a", "c", "B", "a"};
  const auto people = rows->people(some);
  const auto records = rows->records(some);
  ASSERT_TRUE(people.size() == some.size() && records.size() == some.size() && rows->people({}).empty());
  EXPECT_FALSE(people[0] || people[2] || records[0] || records[2]);
  for (const std::size_t nth : {1, 3, 4}) {
    EXPECT_EQ(people[nth]->templates, rows_of("", some[nth]).templates);
    EXPECT_EQ(records[nth]->sealed, bytes_of(some[nth]));
  }
  for (const std::string& absent : std::vector<std::string>{"", "A", "a ", std::string("a\0", 2), "\xFF"})
    EXPECT_FALSE(rows->person(absent) || rows->record(absent) || rows->note(absent)) << absent;
}

TEST_F(AnyStore, ASnapshotStandsStillAndATransactionLeftOpenLeavesNothing) {
  const auto store = made([](Transaction& rows) { rows.put(rows_of("a", "old")); });
  const auto earlier = store->read();
  const auto work = [](Transaction& rows) {
    rows.put(rows_of("a", "new"));
    rows.put_note({"n"});
    rows.put_event({1});
    rows.set_keys({bytes_of("i"), bytes_of("k")});
  };
  const auto is_unchanged = [](store::Snapshot& rows) {
    return rows.record("a")->sealed == bytes_of("old") && !rows.note("n") && rows.last_event() == 0 &&
           rows.retired_since(0).empty() && rows.header().latest == 1 && rows.header().identity.empty();
  };
  work(*store->write());
  EXPECT_TRUE(is_unchanged(*store->read()));
  change(*store, [&](Transaction& rows) {
    work(rows);
    EXPECT_EQ(rows.record("a")->sealed, bytes_of("new"));
    EXPECT_TRUE(is_unchanged(*store->read()));
  });
  EXPECT_TRUE(is_unchanged(*earlier));
  EXPECT_EQ(store->read()->record("a")->sealed, bytes_of("new"));
  EXPECT_EQ(store->read()->header().wrapped_key, bytes_of("k"));
}

TEST_F(AnyStore, WhatIsExpectedChangesNoAnswer) {
  const auto store = made([](Transaction& rows) {
    for (const char* name : {"a", "b"}) {
      rows.put(rows_of(name, name));
      rows.put_note({name, store::kNever, bytes_of(name)});
    }
    rows.put_event({7});
  });
  const store::Expected expected = {{"absent", "a"}, "a", "b", true};
  const auto snapshot = store->read(expected);
  for (const char* name : {"b", "a", "a", "b"}) {
    EXPECT_EQ(snapshot->person(name)->templates, rows_of(name, name).templates);
    EXPECT_EQ(snapshot->record(name)->sealed, bytes_of(name));
    EXPECT_EQ(snapshot->note(name)->sealed, bytes_of(name));
    EXPECT_FALSE(snapshot->note("absent"));
    EXPECT_EQ(snapshot->last_event(), 7);
  }
  using Step = bool (*)(Transaction&);
  for (const Step sees_its_own_change : std::initializer_list<Step>{
           [](Transaction& rows) { return rows.remove("b") && !rows.record("b"); },
           [](Transaction& rows) {
             return rows.put(rows_of("a", "c")), rows.person("a")->record.version > 2;
           },
           [](Transaction& rows) { return rows.remove_note("a"), !rows.note("a"); },
           [](Transaction& rows) { return rows.put_event({8}), rows.last_event() == 8; }}) {
    EXPECT_TRUE(sees_its_own_change(*store->write(expected)));
  }
}

// With versions from a sequence, the quick one would commit first under the higher version, and a reader that
// had seen it would never look below it for the slow one.
TEST_F(AnyStore, ASlowEarlierTransactionIsNotMissed) {
  const auto store = made();
  auto slow = store->write();
  slow->put(rows_of("slow"));
  ASSERT_TRUE(slow->record("slow"));
  auto quick = std::async(std::launch::async, [&] {
    change(*store::open(file), [](Transaction& rows) { rows.put(rows_of("quick")); });
  });
  std::vector<std::string> seen;
  store::Version version = 0;
  const auto catch_up = [&] {
    const auto rows = store->read();
    for (const auto& record : rows->written_since(version, 9)) seen.push_back(record.id);
    version = rows->header().latest;
  };
  EXPECT_EQ(quick.wait_for(std::chrono::milliseconds(150)), std::future_status::timeout);
  catch_up();
  slow->commit();
  catch_up();
  quick.get();
  catch_up();
  EXPECT_THAT(seen, ElementsAre("slow", "quick"));
}

TEST_F(AnyStore, ItsLogKeepsAFollowerEqualToAPlainModel) {
  const auto store = made();
  std::map<std::string, std::string> model;
  std::map<store::Version, std::string> follower;
  store::Version version = 0;
  std::mt19937 dice(1);
  for (int step = 0; step < 60; ++step) {
    change(*store, [&](Transaction& rows) {
      for (auto left = dice() % 4; left > 0; --left) {
        const std::string id = std::to_string(dice() % 6);
        const auto operation = dice() % 4;
        store::PersonRows person = rows_of(id, std::to_string(step));
        if (operation == 0) {
          EXPECT_EQ(rows.remove(id), model.erase(id) == 1);
          continue;
        }
        if (operation == 1 && model.contains(id)) {
          person.record.version = rows.record(id)->version;
          rows.reseal(person);
        } else {
          rows.put(person);
        }
        model[id] = std::to_string(step);
      }
    });
    if (dice() % 2 == 0) continue;
    const auto rows = store->read();
    for (const store::Version retired : rows->retired_since(version)) follower.erase(retired);
    for (std::vector<store::Record> page; !(page = rows->written_since(version, 2)).empty();
         version = page.back().version)
      for (const auto& record : page) follower[record.version] = record.id;
    version = rows->header().latest;
    ASSERT_EQ(follower.size(), model.size()) << "step " << step;
    for (const auto& [written, id] : follower) {
      ASSERT_EQ(rows->record(id)->version, written);
      ASSERT_EQ(rows->person(id)->templates, rows_of(id, model.at(id)).templates);
    }
  }
}

// Person n has version n. Of 6, the latest 3 come first. Then 27 are left for 3 steps: each skips a share of
// 27 / 4, 20 / 3 and 13 / 2, rounded down.
TEST_F(AnyStore, SamplesTheLatestAndSpreadsOverTheRest) {
  const auto store = made([](Transaction& rows) {
    for (int n = 1; n <= 33; ++n) rows.put(rows_of(std::to_string(n), "x", n > 30 ? 2 : n % 10 == 0 ? 3 : 1));
  });
  const auto rows = store->read();
  EXPECT_THAT(each(rows->sample(1, 6), &store::Record::version), ElementsAre(30, 29, 28, 21, 14, 7));
  EXPECT_THAT(each(rows->sample(2, 64), &store::Record::id), ElementsAre("33", "32", "31", "30", "20", "10"));
  EXPECT_THAT(rows->sample(1, 0), IsEmpty());
}

TEST_F(AnyStore, NotesAndEventsTakeNoVersionAndAreForgottenInTime) {
  const auto store = made();
  change(*store, [](Transaction& rows) {
    for (const store::Instant expires : {10, 20, 30}) rows.put_note({std::to_string(expires), expires});
    rows.put_note({"30", store::kNever, bytes_of("kept")});
    rows.put_note({"gone"});
    rows.remove_note("gone");
    // A clock may step back.
    for (const store::Instant time : {100, 200, 150, 300, 400}) rows.put_event({rows.last_event() + 1, time});
    rows.put_event({5, 400, bytes_of("again")});
  });
  const auto numbers = [&](const store::EventRange& range, std::size_t most = 9) {
    return each(store->read()->events(range, most), &store::Event::number);
  };
  EXPECT_THAT(numbers({}), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(numbers({.after = 1, .before = 5, .newest_first = true}, 2), ElementsAre(4, 3));
  EXPECT_THAT(numbers({.from = 200, .to = 400}), ElementsAre(2, 4));
  EXPECT_THAT(numbers({.after = 2, .to = 300}), ElementsAre(3));
  EXPECT_THAT(numbers({.from = 401}), IsEmpty());

  change(*store, [](Transaction& rows) { rows.forget(10, 200); });
  EXPECT_THAT(numbers({}), ElementsAre(2, 4, 5));
  const auto rows = store->read();
  EXPECT_THAT(each(rows->notes("", 9), &store::Note::expires), ElementsAre(20, store::kNever));
  EXPECT_EQ(rows->note("30")->sealed, bytes_of("kept"));
  EXPECT_EQ(rows->events({.after = 4}, 1).at(0).sealed, bytes_of("again"));
  EXPECT_EQ(rows->header().latest, 0);
}

TEST_F(AnyStore, TakesALoadLargerThanAnyBuffer) {
  constexpr int kPeople = 1000;
  const std::string content(3000, 'x');
  const auto store = made([&](Transaction& rows) {
    for (int n = 0; n < kPeople; ++n) rows.put(rows_of(std::to_string(n), content));
  });
  const auto rows = store->read();
  const auto people = rows->people(rows->ids("", SIZE_MAX));
  EXPECT_EQ(
      std::ranges::count_if(people, [&](const auto& one) { return one->record.sealed == bytes_of(content); }),
      kPeople);
}

TEST(Locations, AreShownWithoutTheirPasswords) {
  const std::string hidden = "(a database's address)";
  for (const auto& [given, shown] : std::map<std::string, std::string>{
           {"data/12:30@door.db", "data/12:30@door.db"},
           {"postgresql://u:p%40@h:1,[::1]:2/d", "postgresql://u@h:1,[::1]:2/d"},
           {"POSTGRES://u:p:q@h", "postgres://u@h"},
           {"postgresql:///d?password=p@&host=/run&%70assword=p&sslpassword=p&user=u",
            "postgresql:///d?host=/run&user=u"},
           {"postgresql://u:p@q@h/d", hidden},
           {"postgresql://u:1/q@h/d", hidden},
           {"postgresql://u:p/d", hidden},
           {"postgresql://h?password=p@q", hidden},
           {"postgresql://h/d&password=p", hidden},
           {"postgresql://h/d?user=u?password=p", hidden},
           {"postgresql:/u:p@h/d", hidden},
           {"jdbc:postgresql://h/d?password=p", hidden},
           {"u:p@h/d", hidden},
           {"host=h password=p", hidden}}) {
    EXPECT_EQ(without_password(given), shown) << given;
  }
}

}  // namespace
}  // namespace thenar::test
