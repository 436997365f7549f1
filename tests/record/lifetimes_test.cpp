// The library works before main, at exit, at a thread's end, and on several threads.

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using Lifetimes = Cli;

/// Whether a use of freed memory crashes depends on the heap.
const std::string checked =
    RWD_SANITIZED ? "" : "valgrind -q --undef-value-errors=no --error-exitcode=99 ";

TEST_F(Lifetimes, NoStaticOfTheLibraryHasAConstructorOrADestructor) {
  const auto uses_in = [&](const std::string& files) {
    // From version 10, fmt's header has a constructor of its own, which does nothing.
    const std::string constructors = FMT_VERSION < 100000 ? "|_GLOBAL__sub_I" : "";
    return shell("nm -A " + files + " | grep -E '__cxa_(thread_)?atexit" + constructors + "'").out;
  };
  EXPECT_EQ(uses_in(RWD_LIBRARIES), "");
  EXPECT_NE(uses_in("\"$(type -P rwd-test-worlds)\""), "");
}

/// The web has no unwinder, a game may have no unwind tables, and Android refuses AT_EACCESS.
TEST_F(Lifetimes, TheLibraryCallsNothingThatSomePlatformsLack) {
  const std::string used = shell("nm -u " RWD_LIBRARIES).out;
  EXPECT_THAT(used, testing::HasSubstr("fsync"));
  for (const char* lacked : {"_Unwind_Backtrace", "_Unwind_GetIP", "faccessat"})
    EXPECT_EQ(used.find(lacked), std::string::npos) << lacked;
}

TEST_F(Lifetimes, AGlobalOrThreadLocalWorldIsRecordedUnharmed) {
  for (const std::string& game : Words{"rwd-test-worlds global", "rwd-test-worlds thread_local"}) {
    const Ran ran = ok("record -o run.rwd -- " + checked + game);
    EXPECT_EQ(ran["program_exit"], "0");
    EXPECT_EQ(ran.err, shell(game).out);
    EXPECT_EQ(ran["ticks"], "70");
  }
}

TEST_F(Lifetimes, AGlobalRecorderKeepsEveryTick) {
  const Ran ran = shell(checked + "rwd-test-own-recorder 1");
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("restored=1 empty=the snapshot is empty"));
  EXPECT_EQ(ok("replay own.rwd")["tick"], "70");
}

/// `make test-sanitized` also runs this program under ThreadSanitizer.
TEST_F(Lifetimes, ThreadsRestoreOneSnapshotAtOnce) {
  EXPECT_EQ(shell("rwd-test-tree-search").out, "wrong_restores=0\n");
}

}  // namespace
}  // namespace rwd::test
