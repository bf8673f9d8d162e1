#include "thenar/access.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "gallery/scratch_gallery.hpp"

namespace thenar::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class GuardedGallery : public ScratchGallery {
 protected:
  Access guard(AccessPolicy policy = {}) {
    policy.clock = [this] { return now; };
    return Access(open(), policy);
  }

  Caller new_caller(std::string_view name, Role role) {
    return access.authenticate(access.create_token({}, name, role).secret);
  }

  // 0 if the call is answered.
  template <typename Call>
  static std::chrono::seconds wait_for(const Call& call) try {
    call();
    return 0s;
  } catch (const Throttled& throttled) {
    return throttled.wait();
  }

  std::vector<std::string> logged(const AuditQuery& query = {}) {
    std::vector<std::string> lines;
    for (const AuditEvent& event : access.audit({}, query))
      lines.push_back(event.actor + '|' + event.action + '|' + event.id + '|' + event.result);
    return lines;
  }

  void tamper(const char* sql) const {
    sqlite3* database = nullptr;
    ASSERT_EQ(sqlite3_open(file.c_str(), &database), SQLITE_OK);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    EXPECT_GT(sqlite3_changes(database), 0);
    sqlite3_close(database);
  }

  Gallery gallery = create_with(2);
  Time now = std::chrono::sys_days(std::chrono::year(2027) / 1 / 1);
  Access access = guard();
};

TEST_F(GuardedGallery, ATokenWorksUntilItIsRevokedAndIsNeverStored) {
  const std::string secret = access.create_token({}, "door", Role::device).secret;
  const Caller door = guard().authenticate(secret);
  EXPECT_EQ(door.token.name, "door");
  EXPECT_EQ(door.token.role, Role::device);
  EXPECT_EQ((folder.read("data/gallery.db") + folder.read("data/gallery.db-wal")).find(secret.substr(20)),
            std::string::npos);
  for (std::size_t at = 0; at < secret.size(); ++at) {
    std::string wrong = secret;
    wrong[at] = wrong[at] == '0' ? '1' : '0';
    EXPECT_TRUE(throws([&] { return access.authenticate(wrong); }, ErrorCode::unauthorized)) << at;
  }
  EXPECT_TRUE(throws([&] { return access.create_token({}, "door", Role::auditor); }, ErrorCode::name_taken));
  EXPECT_TRUE(
      throws([&] { return access.create_token({}, "a\nb", Role::auditor); }, ErrorCode::invalid_argument));

  guard().revoke_token({}, "door");
  EXPECT_TRUE(throws([&] { return access.authenticate(secret); }, ErrorCode::unauthorized));
  // Also for a request that was admitted before the revocation.
  EXPECT_TRUE(throws([&] { return access.verify(door, "0", palm(0, 1)); }, ErrorCode::unauthorized));
  EXPECT_TRUE(throws([&] { return access.identify(door, palm(0, 1)); }, ErrorCode::unauthorized));
}

TEST_F(GuardedGallery, ARevokedOperatorChangesNothing) {
  const Caller former = new_caller("former", Role::operator_);
  access.revoke_token({}, "former");
  EXPECT_TRUE(throws([&] { return access.enroll(former, "2", palm(2)); }, ErrorCode::unauthorized));
  EXPECT_TRUE(throws([&] { access.remove(former, "0"); }, ErrorCode::unauthorized));
  EXPECT_THAT(ids_in(gallery), ElementsAre("0", "1"));
}

TEST_F(GuardedGallery, WriteAccessToTheFileGivesNoRoleAndNoExtraTime) {
  const std::string device = access.create_token({}, "door", Role::device).secret;
  const std::string session = access.sign_in(access.create_sign_in_code()).secret;
  tamper("UPDATE notes SET sealed = (SELECT sealed FROM notes ORDER BY expires LIMIT 1), expires = 1 << 62");
  EXPECT_TRUE(throws([&] { return access.authenticate(device); }, ErrorCode::unauthorized));
  EXPECT_TRUE(throws([&] { return access.authenticate(session); }, ErrorCode::unauthorized));
  EXPECT_FALSE(check(gallery).is_sound());
}

TEST_F(GuardedGallery, ACodeSignsInOnceAndOnlyForAWhile) {
  const std::string code = access.create_sign_in_code();
  const std::string late = access.create_sign_in_code();
  EXPECT_TRUE(throws([&] { return access.authenticate("thn_" + code); }, ErrorCode::unauthorized));
  now += 9min;
  const std::string secret = access.sign_in(code).secret;
  EXPECT_TRUE(throws([&] { return access.sign_in(code); }, ErrorCode::unauthorized));
  now += 1min;
  EXPECT_TRUE(throws([&] { return access.sign_in(late); }, ErrorCode::unauthorized));
  EXPECT_EQ(access.authenticate(secret).token.role, Role::operator_);
  now += 12h;
  EXPECT_TRUE(throws([&] { return access.authenticate(secret); }, ErrorCode::unauthorized));
  EXPECT_TRUE(access.tokens({}).empty());
}

TEST_F(GuardedGallery, FiveFailuresLockAnIdForLongerEachTimeWhetherOrNotItIsEnrolled) {
  const Caller door = new_caller("door", Role::device);
  const auto stranger = palm(9);
  for (const char* id : {"0", "nobody"}) {
    const auto fail = [&] { EXPECT_FALSE(guard().verify(door, id, stranger).match); };
    for (int failure = 0; failure < 4; ++failure) EXPECT_EQ(wait_for(fail), 0s);
    for (const auto wait : {30s, 60s, 120s, 240s, 480s, 960s, 1920s, 3600s, 3600s}) {
      EXPECT_EQ(wait_for(fail), 0s);
      EXPECT_EQ(wait_for(fail), wait);
      now += wait - 1ms;
      EXPECT_EQ(wait_for([&] { access.verify(door, id, palm(0, 1)); }), 1s);
      now += 1ms;
    }
  }
  EXPECT_TRUE(access.verify(door, "0", palm(0, 1)).match);
  for (int failure = 0; failure < 5; ++failure) EXPECT_FALSE(access.verify(door, "0", stranger).match);
  EXPECT_TRUE(access.verify(door, "1", palm(1, 1)).match);
  EXPECT_TRUE(throws([&] { access.unlock(door, "0"); }, ErrorCode::forbidden));
  access.unlock({}, "0");
  EXPECT_TRUE(access.verify(door, "0", palm(0, 1)).match);
}

TEST_F(GuardedGallery, ADamagedCountLocksItsIdUntilAnOperatorClearsIt) {
  EXPECT_FALSE(access.verify({}, "0", palm(9)).match);
  tamper("UPDATE notes SET expires = 0");
  EXPECT_TRUE(throws([&] { return access.verify({}, "0", palm(0, 1)); }, ErrorCode::locked_out, "damaged"));
  access.unlock({}, "0");
  EXPECT_TRUE(access.verify({}, "0", palm(0, 1)).match);
}

TEST_F(GuardedGallery, ADeviceLearnsTheDecisionAlone) {
  const Caller door = new_caller("door", Role::device);
  ASSERT_TRUE(gallery.enroll("both", both(5)));
  EXPECT_EQ(access.verify(door, "0", palm(0, 1)).score.value, 0);
  EXPECT_FALSE(access.verify(door, "both", palm(5, 1)).match);
  EXPECT_TRUE(throws([&] { return access.verify({}, "both", palm(5, 1)); }, ErrorCode::trait_mismatch));
  const Identification found = access.identify(door, palm(1, 1));
  EXPECT_EQ(found.match, "1");
  EXPECT_TRUE(found.candidates.empty());
}

TEST_F(GuardedGallery, MissesAreLimitedForEachDeviceOverASlidingMinute) {
  access = guard({.misses_per_minute = 3});
  const Caller door = new_caller("door", Role::device);
  const auto search = [&](const Caller& caller, int hand) {
    return wait_for([&] { access.identify(caller, palm(hand, 1)); });
  };
  for (int miss = 0; miss < 3; ++miss) {
    now += 10s;
    EXPECT_EQ(search(door, 0), 0s);
    EXPECT_EQ(search(door, 9), 0s);
  }
  EXPECT_EQ(search(door, 0), 40s);
  EXPECT_EQ(search(new_caller("gate", Role::device), 9), 0s);
  now += 40s;
  EXPECT_EQ(search(door, 9), 0s);
  EXPECT_EQ(search(door, 9), 10s);
}

TEST_F(GuardedGallery, TheLogSaysWhoDidWhatAndIsReadByTimeAndCursor) {
  const Caller desk = new_caller("desk", Role::operator_);
  now += 1h;
  const Time start = now;
  ASSERT_TRUE(access.enroll(desk, "2", palm(2)));
  ASSERT_FALSE(access.enroll(desk, "3", palm(2, 1)));
  const Score score = access.verify(desk, "2", palm(2, 1)).score;
  now += 1h;
  access.identify(desk, palm(9));
  access.remove(desk, "2");
  EXPECT_THAT(logged(), ElementsAre("(key holder)|token_create|desk|done", "desk|enroll|2|done",
                                    "desk|enroll|3|refused: duplicate", "desk|verify|2|match",
                                    "desk|identify||no_match", "desk|remove|2|done"));
  EXPECT_EQ(access.audit({}, {})[3].score, score);
  EXPECT_EQ(logged({.from = start, .to = now}).size(), 3);
  EXPECT_THAT(logged({.from = start, .to = now, .cursor = 3}), ElementsAre("desk|verify|2|match"));
  EXPECT_THAT(logged({.cursor = 3, .newest_first = true, .most = 1}), ElementsAre("desk|enroll|2|done"));
  EXPECT_TRUE(logged({.from = now + 1ms}).empty());
  tamper("UPDATE events SET time = time - 1 WHERE number = 6");
  EXPECT_EQ(logged().back(), "|||damaged");
}

TEST_F(GuardedGallery, RetentionRemovesOldEventsButNeverReusesANumber) {
  access.verify({}, "0", palm(0, 1));
  now += 48h;
  access.forget_expired();
  guard({.keep_audit_days = 2}).forget_expired();
  EXPECT_EQ(logged().size(), 1);
  now += 1ms;
  guard({.keep_audit_days = 2}).forget_expired();
  EXPECT_THAT(logged({.cursor = 1}), ElementsAre("(key holder)|expire||done"));
  EXPECT_EQ(logged().size(), 1);
}

TEST_F(GuardedGallery, TokensLocksAndTheLogSurviveRekeyAndBackup) {
  const std::string secret = access.create_token({}, "door", Role::device).secret;
  for (int failure = 0; failure < 5; ++failure) access.verify({}, "0", palm(9));
  const auto before = logged();
  rekey(gallery);
  file = folder / "backup.db";
  EXPECT_TRUE(copy(gallery, file).is_sound());
  access = guard();
  EXPECT_EQ(logged(), before);
  EXPECT_EQ(wait_for([&] { access.verify(access.authenticate(secret), "0", palm(0, 1)); }), 30s);
}

}  // namespace
}  // namespace thenar::test
