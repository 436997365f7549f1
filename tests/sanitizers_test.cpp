#include "support/cli.h"

namespace rwd::test {
namespace {

using Sanitizers = Cli;

TEST_F(Sanitizers, WriteTheReportsThatFailTheRun) {
  if (!RWD_SANITIZED) GTEST_SKIP() << "for make test-sanitized";
  const auto report_of = [&](const std::string& mistake) {
    return shell(fmt::format("ASAN_OPTIONS+=:log_path={0} UBSAN_OPTIONS+=:log_path={0} "
                             "rwd-test-faulty {0}; cat {0}.*",
                             mistake))
        .out;
  };
  EXPECT_THAT(report_of("overflow"), testing::HasSubstr("signed integer overflow"));
  EXPECT_THAT(report_of("overrun"), testing::HasSubstr("heap-buffer-overflow"));
}

}  // namespace
}  // namespace rwd::test
