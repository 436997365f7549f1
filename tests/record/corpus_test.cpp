#include <fstream>

#include "base/text.h"

#include "support/cli.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using Corpus = Cli;

TEST_F(Corpus, EveryStoredFileOpensWholeWithTheValuesThatItHad) {
  std::ifstream expected(source_path("tests/corpus/expected.txt"));
  int files = 0;
  std::string not_replayed;
  for (std::string name, value; expected >> name >> value; ++files) {
    SCOPED_TRACE(name);
    const std::string path = source_path("tests/corpus/" + name);
    if (name.ends_with(".snapshot")) {
      EXPECT_EQ(ok("info " + shell_word(path))["digest"], value);
      if (name.ends_with("box2d3.snapshot")) continue;
      b2World world({0, 0});
      must(restore(world, Snapshot::from_bytes(must(must(File::open(path)).read_all()))));
      EXPECT_EQ(hex_text(capture(world).digest()), value);
      continue;
    }
    const Ran info = ok("info " + shell_word(path));
    EXPECT_EQ(info["chain"], value);
    EXPECT_EQ("v" + info["format"], name.substr(0, 2));
    // Copying decodes and validates every keyframe, which needs no particular fingerprint.
    EXPECT_EQ(ok("recover " + shell_word(path) + " -o copy.rwd")["chain"], value);
    const Ran replayed = cli("replay " + shell_word(path));
    if (replayed.status == 3 && info["fingerprint_match"] == "false") {
      not_replayed += ' ' + name;
    } else {
      EXPECT_THAT(replayed, Passes());
    }
  }
  EXPECT_GE(files, 8);
  if (!not_replayed.empty())
    GTEST_SKIP() << "these open, but do not replay under this fingerprint:" << not_replayed;
}

}  // namespace
}  // namespace rwd::test
