#include "rwd/c.h"

#include "allocation_count.h"
#include "support/cli.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// "ok", or "reason: message". It frees the error.
std::string said(rwd_error* error) {
  if (error == nullptr) return "ok";
  const std::string text = fmt::format("{}: {}", rwd_error_reason(error), rwd_error_message(error));
  rwd_error_free(error);
  return text;
}

void succeed(rwd_error* error) {
  if (error != nullptr) throw std::runtime_error(said(error));
}

/// The result that a function gives through its last argument.
template <class T>
T got(auto function, auto... arguments) {
  T result{};
  succeed(function(arguments..., &result));
  return result;
}

class CInterface : public Cli {
 protected:
  ~CInterface() override {
    rwd_error_free(rwd_recorder_free(recorder));
    rwd_error_free(rwd_rollback_free(ring));
  }

  void start_ring(const rwd_rollback_options& options = {}) {
    const rwd_game game{
        .user = this,
        .update = [](void* user, rwd_tick) { static_cast<CInterface*>(user)->update(); },
        .save = [](void* user, rwd_bytes* saved) { *saved = static_cast<CInterface*>(user)->blob; },
        .load = nullptr};
    ring = got<rwd_rollback*>(rwd_rollback_create, &yard.world, &game, &options);
  }

  void advance(int ticks) {
    for (int i = 0; i < ticks; ++i) succeed(rwd_rollback_advance(ring));
  }

  rwd_snapshot* captured(std::string_view bytes = "") {
    return got<rwd_snapshot*>(rwd_capture, &yard.world, bytes.data(), bytes.size());
  }

  Yard yard{3};
  std::function<void()> update = [this] { yard.step(); };
  rwd_bytes blob{};
  rwd_rollback* ring = nullptr;
  rwd_recorder* recorder = nullptr;
};

TEST_F(CInterface, ASnapshotIsTheOneThatCxxGives) {
  yard.step(30);
  rwd_snapshot* snapshot = captured("abc");
  const Snapshot same = capture(yard.world, std::as_bytes(std::span("abc", 3)));
  EXPECT_EQ(got<std::uint64_t>(rwd_snapshot_checksum, snapshot), same.checksum());
  EXPECT_EQ(got<std::uint64_t>(rwd_snapshot_digest, snapshot), same.digest());
  EXPECT_EQ(got<rwd_bytes>(rwd_snapshot_blob, snapshot).size, 3U);

  const auto [data, size] = got<rwd_bytes>(rwd_snapshot_to_bytes, snapshot);
  EXPECT_TRUE(std::ranges::equal(std::span(static_cast<const std::byte*>(data), size),
                                 must(same.to_bytes())));
  rwd_snapshot* cut = snapshot;
  EXPECT_THAT(said(rwd_snapshot_from_bytes(data, size - 1, &cut)), StartsWith("damaged: "));
  EXPECT_EQ(cut, nullptr);
  succeed(rwd_snapshot_free(snapshot));
}

TEST_F(CInterface, ARestoreListsWhatItDestroyedBeforeWhatItRevived) {
  rwd_snapshot* snapshot = captured("abc");
  yard.world.DestroyBody(yard.balls[0]);
  yard.join(yard.add_ball({9, 9}, 7), yard.balls[1], 8);
  succeed(rwd_forget_fixture(yard.balls[2]->GetFixtureList()));
  Words heard;
  const auto load = [](void* user, const void* saved, size_t size, const rwd_change* changes,
                       size_t count) {
    Words& words = *static_cast<Words*>(user);
    words.emplace_back(static_cast<const char*>(saved), size);
    for (const rwd_change& change : std::span(changes, count))
      words.push_back(fmt::format("{}{}{}", change.object != nullptr ? '+' : '-',
                                  "BFJ"[change.kind], change.user_data));
  };
  succeed(rwd_restore(&yard.world, snapshot, load, &heard));
  EXPECT_THAT(heard, ElementsAre("abc", "-B7", "-F102", "-F7", "-J8", "+B100", "+F100", "+F102"));
  succeed(rwd_snapshot_free(snapshot));
}

TEST_F(CInterface, AnErrorHasItsFactsUntilItIsFreed) {
  rwd_snapshot* before = captured();
  yard.balls[1]->SetGravityScale(2);
  rwd_snapshot* after = captured();
  rwd_error* error = rwd_compare(before, after);
  EXPECT_STREQ(rwd_error_fact(error, "field"), "gravity_scale");
  EXPECT_STREQ(rwd_error_fact(error, "user_data"), "101");
  EXPECT_EQ(rwd_error_fact(error, "tick"), nullptr);
  EXPECT_EQ(rwd_error_fact(error, nullptr), nullptr);
  EXPECT_THAT(said(error), StartsWith("diverged: rwd_compare: the snapshots differ"));
  EXPECT_THAT(said(error), StartsWith("usage: the error has been freed"));
  EXPECT_STREQ(rwd_error_reason(nullptr), "");
  for (rwd_snapshot* snapshot : {before, after}) succeed(rwd_snapshot_free(snapshot));
}

TEST_F(CInterface, AHandleThatIsFreedOrOfAnotherKindIsAnError) {
  rwd_snapshot* freed = captured();
  succeed(rwd_snapshot_free(freed));
  rwd_snapshot* next = captured();
  EXPECT_EQ(said(rwd_restore(&yard.world, freed, nullptr, nullptr)),
            "usage: rwd_restore: the snapshot has been freed, or is none.");
  EXPECT_THAT(said(rwd_snapshot_free(freed)), StartsWith("usage: "));
  EXPECT_THAT(said(rwd_rollback_advance(reinterpret_cast<rwd_rollback*>(next))),
              StartsWith("usage: "));
  succeed(rwd_snapshot_free(next));
  succeed(rwd_snapshot_free(nullptr));
}

TEST_F(CInterface, ANullArgumentIsAnError) {
  start_ring();
  b2World* world = &yard.world;
  recorder = got<rwd_recorder*>(rwd_recorder_create, world, scratch.path("a").c_str(), nullptr);
  rwd_snapshot* snapshot = nullptr;
  rwd_rollback* no_ring = nullptr;
  rwd_recorder* no_recorder = nullptr;
  const rwd_game no_update{};
  for (rwd_error* error : {rwd_capture(nullptr, nullptr, 0, &snapshot),
                           rwd_capture(world, nullptr, 1, &snapshot),
                           rwd_capture(world, nullptr, 0, nullptr),
                           rwd_restore(nullptr, nullptr, nullptr, nullptr),
                           rwd_restore(world, nullptr, nullptr, nullptr),
                           rwd_snapshot_from_bytes(nullptr, 9, &snapshot),
                           rwd_forget_body(nullptr),
                           rwd_forget_joint(nullptr),
                           rwd_rollback_create(nullptr, &no_update, nullptr, &no_ring),
                           rwd_rollback_create(world, nullptr, nullptr, &no_ring),
                           rwd_rollback_create(world, &no_update, nullptr, &no_ring),
                           rwd_rollback_advance(nullptr),
                           rwd_rollback_tick(ring, nullptr),
                           rwd_rollback_reset(ring, nullptr, 0),
                           rwd_recorder_create(nullptr, "a", nullptr, &no_recorder),
                           rwd_recorder_create(world, nullptr, nullptr, &no_recorder),
                           rwd_recorder_create_for_ring(nullptr, "a", nullptr, &no_recorder),
                           rwd_recorder_step(nullptr, 1, 1, 1),
                           rwd_recorder_attach(recorder, nullptr, 1),
                           rwd_recorder_save(recorder, nullptr),
                           rwd_recover(nullptr, "a"),
                           rwd_recover("a", nullptr)})
    EXPECT_THAT(said(error), testing::ContainsRegex("^usage: rwd_[a-z_]+: .* is null"));
}

TEST_F(CInterface, AnOptionOutOfRangeIsAnError) {
  rwd_rollback_options backwards{};
  backwards.window_ticks = -1;
  EXPECT_THROW(start_ring(backwards), std::runtime_error);
  start_ring({.window_ticks = 0, .first_tick = INT64_MAX, .fixed_scenery = false});
  EXPECT_THAT(said(rwd_rollback_advance(ring)), HasSubstr("too large"));
  rwd_recorder_options options{};
  options.tape = 3;
  EXPECT_THAT(said(rwd_recorder_create(&yard.world, "a", &options, &recorder)), HasSubstr("tape"));
}

TEST_F(CInterface, ABlobThatCannotBeReadEndsTheRing) {
  start_ring();
  blob.size = 4;
  EXPECT_THAT(said(rwd_rollback_advance(ring)), HasSubstr("the blob that `save` gave is null"));
  blob.size = 0;
  EXPECT_THAT(said(rwd_rollback_rewind_to(ring, 0)),
              HasSubstr("the blob that `save` gave is null"));
}

TEST_F(CInterface, TheRingHasEachOfItsCalls) {
  start_ring({.window_ticks = 0, .first_tick = 100, .fixed_scenery = false});
  std::vector<std::pair<bool, bool>> updates;
  update = [&] {
    updates.emplace_back(got<bool>(rwd_rollback_resimulating, ring),
                         got<bool>(rwd_rollback_first_time, ring, 5U));
    yard.step();
  };
  advance(20);
  EXPECT_EQ(got<std::uint64_t>(rwd_rollback_digest, ring, 120), capture(yard.world).digest());
  EXPECT_EQ(got<std::uint64_t>(rwd_rollback_checksum, ring, 120), capture(yard.world).checksum());
  succeed(rwd_rollback_confirm(ring, 114));
  EXPECT_THAT(said(rwd_rollback_resimulate_from(ring, 113)), HasSubstr("is confirmed"));
  succeed(rwd_rollback_rewind_to(ring, 115));
  EXPECT_EQ(got<rwd_tick>(rwd_rollback_oldest_tick, ring), 112);
  EXPECT_EQ(got<rwd_tick>(rwd_rollback_tick, ring), 115);
  EXPECT_EQ(got<rwd_tick>(rwd_rollback_newest_tick, ring), 120);
  updates.clear();
  advance(1);
  succeed(rwd_rollback_hear_anew(ring));
  advance(1);
  EXPECT_THAT(updates, ElementsAre(std::pair(true, false), std::pair(false, true)));

  update = [&] { yard.step(2); };
  EXPECT_THAT(said(rwd_rollback_sync_test(ring, 2)), StartsWith("diverged: "));
}

TEST_F(CInterface, AWarmRingAllocatesNothing) {
  start_ring();
  const auto play = [&] {
    for (int i = 0; i < 600; ++i) {
      advance(1);
      succeed(rwd_rollback_resimulate_from(ring, got<rwd_tick>(rwd_rollback_oldest_tick, ring)));
    }
    return allocation_count();
  };
  const std::uint64_t when_warm = play();
  EXPECT_EQ(play(), when_warm);
}

TEST_F(CInterface, AnExceptionBecomesAnError) {
  start_ring();
  update = [] { throw std::runtime_error("no level"); };
  EXPECT_EQ(said(rwd_rollback_advance(ring)),
            "program_failed: rwd_rollback_advance: an exception was thrown: no level");
  update = [] { throw std::bad_alloc(); };
  EXPECT_THAT(said(rwd_rollback_advance(ring)), StartsWith("limit: "));
  succeed(rwd_rollback_rewind_to(ring, 0));
}

TEST_F(CInterface, AnUpdateMayFreeItsOwnRing) {
  start_ring();
  update = [&] { succeed(rwd_rollback_free(ring)); };
  advance(1);
  EXPECT_THAT(said(rwd_rollback_advance(ring)), HasSubstr("has been freed"));
}

TEST_F(CInterface, NamingABodyMayFreeTheRecorder) {
  start_ring();
  rwd_recorder_options options{};
  options.user = static_cast<void*>(&recorder);
  options.name_body = [](void* user, const b2Body*) {
    succeed(rwd_recorder_free(std::exchange(*static_cast<rwd_recorder**>(user), nullptr)));
    return "ball";
  };
  recorder =
      got<rwd_recorder*>(rwd_recorder_create_for_ring, ring, scratch.path("a").c_str(), &options);
  update = [] {};
  advance(2);
  EXPECT_EQ(recorder, nullptr);
}

TEST_F(CInterface, AListenerCannotCloseOrSave) {
  recorder =
      got<rwd_recorder*>(rwd_recorder_create, &yard.world, scratch.path("a").c_str(), nullptr);
  Words answers;
  yard.on_begin = [&](b2Contact&) {
    answers = {said(rwd_recorder_close(recorder)), said(rwd_recorder_close_at(recorder, 1)),
               said(rwd_recorder_save(recorder, scratch.path("b").c_str()))};
  };
  while (answers.empty()) succeed(rwd_recorder_step(recorder, 1.0F / 60, 8, 3));
  EXPECT_THAT(answers, testing::Each(HasSubstr("is inside its step")));
  succeed(rwd_recorder_close(recorder));
}

TEST_F(CInterface, OptionsOfZeroRecordAsCxxDoesByDefault) {
  Yard twin(3);
  Recorder expected(twin.world, scratch.path("cxx.rwd"));
  const rwd_recorder_options zero{};
  recorder =
      got<rwd_recorder*>(rwd_recorder_create, &yard.world, scratch.path("c.rwd").c_str(), &zero);
  for (int i = 0; i < 120; ++i) {
    expected.attach(std::as_bytes(std::span(&i, 1)));
    expected.step(1.0F / 60, 8, 3);
    succeed(rwd_recorder_attach(recorder, &i, sizeof i));
    succeed(rwd_recorder_step(recorder, 1.0F / 60, 8, 3));
  }
  must(expected.close());
  succeed(rwd_recorder_close(recorder));
  EXPECT_TRUE(read("c.rwd") == read("cxx.rwd"));
}

TEST_F(CInterface, AFlightRecorderSavesAndIsRecovered) {
  rwd_recorder_options options{};
  options.name = "yard";
  options.keep_ticks = 60;
  options.name_body = [](void*, const b2Body* body) {
    return body->GetType() == b2_staticBody ? "floor" : nullptr;
  };
  recorder =
      got<rwd_recorder*>(rwd_recorder_create, &yard.world, scratch.path("a").c_str(), &options);
  for (int i = 0; i < 400; ++i) succeed(rwd_recorder_step(recorder, 1.0F / 60, 8, 3));
  EXPECT_EQ(got<rwd_tick>(rwd_recorder_tick, recorder), 400);
  succeed(rwd_recorder_status(recorder));
  succeed(rwd_recorder_save(recorder, scratch.path("saved.rwd").c_str()));
  succeed(rwd_recover(scratch.path("a.partial").c_str(), scratch.path("crash.rwd").c_str()));
  EXPECT_EQ(ok("replay saved.rwd")["tick"], "400");
  EXPECT_LT(std::stoi(ok("replay crash.rwd")["ticks"]), 400);
  EXPECT_EQ(ok("info saved.rwd")["scenario"], "yard");
  ok("export saved.rwd --as csv -o poses.csv");
  EXPECT_THAT(read("poses.csv"), HasSubstr("floor"));
}

TEST_F(CInterface, AProgramInC99StaysInSync) { EXPECT_EQ(shell("rwd-test-c99").out, "in sync\n"); }

TEST_F(CInterface, AGameInCxx11RollsBackAndRecords) {
  const Ran game = shell("rwd-test-cxx11 run.rwd");
  ASSERT_EQ(game.status, 0) << game;
  EXPECT_EQ(ok("replay run.rwd")["tick"], "100");
}

TEST_F(CInterface, PythonRollsAWorldBack) {
  if (RWD_SANITIZED) GTEST_SKIP() << "Python has no sanitizer to load such a library with.";
  const Ran ran = shell("python3 \"$SOURCE/examples/ctypes/rollback.py\" '" RWD_BINARY_DIR
                        "'/{librwd-c-shared.so,examples/libctypes-world.so} | cut -c 10-");
  const Words checksums = ran.lines();
  ASSERT_EQ(checksums.size(), 3U) << ran;
  EXPECT_EQ(checksums[1], checksums[0]);
  EXPECT_NE(checksums[2], checksums[0]);
}

TEST_F(CInterface, TheSharedLibraryExportsTheHeaderAndNothingElse) {
  const Ran ran = shell("diff <(nm -Dj --defined-only '" RWD_BINARY_DIR
                        "/librwd-c-shared.so' | sort) "
                        "<(grep -oP '^RWD_C .* \\Krwd_\\w+(?=\\()' \"$SOURCE/src/include/rwd/c.h\" "
                        "| grep -v _shape | sort -u)");
  EXPECT_EQ(ran.status, 0) << ran;
}

}  // namespace
}  // namespace rwd::test
