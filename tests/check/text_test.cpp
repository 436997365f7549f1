

#include "check/present/print.h"
#include "file/file.h"
#include "scenario/document/text_file.h"

#include "support/support.h"

namespace rwd::test {
namespace {

TEST(ResultLine, KeepsUsersTextInOneValue) {
  EXPECT_EQ(result_line("x", "_PASS",
                        {{"a", "größe"},
                         {"b", "two words"},
                         {"c", "x\nREWIND_X_PASS"},
                         {"d", ""},
                         {"e", "\xff"}}),
            "REWIND_X_PASS a=größe b=\"two words\" c=\"x\\nREWIND_X_PASS\" d=\"\" e=\"\uFFFD\"\n");
}

TEST(ReadText, TakesByteOrderMarksAndUtf16) {
  const Scratch scratch;
  EXPECT_EQ(must(read_text(scratch.write("a", "\xef\xbb\xbfx"))), "x");
  EXPECT_EQ(must(read_text(scratch.write("b", std::string("\xff\xfex\0\xe9\0", 6)))), "xé");
  EXPECT_EQ(must(read_text(scratch.write("c", std::string("\0x\0\xe9", 4)))), "xé");
  // Some of these characters lie across the end of a read.
  const std::string smiles = copies_of(std::string("\x3d\xd8\x00\xde", 4), 9000);
  EXPECT_TRUE(must(read_text(scratch.write("d", "\xff\xfe" + smiles))) == copies_of("😀", 9000));
  EXPECT_EQ(must(read_text(scratch.write("e", "\xff\xfe" + smiles.substr(2, 8)))), "\xff😀\xff");
}

}  // namespace
}  // namespace rwd::test
