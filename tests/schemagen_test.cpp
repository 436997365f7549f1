#include "support/cli.h"

namespace rwd::test {
namespace {

using Schemagen = Cli;

TEST_F(Schemagen, TheCommittedHeadersAreCurrent) {
  const Ran ran = shell(R"(rwd-schemagen . "$SOURCE"/schemas/*.fbs &&
for made in schema include/rwd/basic_types.h; do diff -r $made "$SOURCE/src/$made" || exit; done)");
  EXPECT_EQ(ran.status, 0) << "Run `make schemas`.\n" << ran;
}

TEST_F(Schemagen, RefusesWhatItWouldMistranslate) {
  for (const auto& [schema, message] :
       std::map<std::string, std::string>{{"struct S { x: double; }", "S.x is a double"},
                                          {"table T { x: [double]; }", "T.x is a double"},
                                          {"table T { x: int = 3; }", "T.x has a default"},
                                          {"enum E : ubyte { A, B = 4 }", "no explicit values"},
                                          {"enum E : int { A }", "must be a ubyte"}}) {
    const Ran ran = shell("rwd-schemagen . " + scratch.write("s.fbs", schema));
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, testing::HasSubstr(message));
    EXPECT_FALSE(exists("schema/s.h"));
  }
}

}  // namespace
}  // namespace rwd::test
