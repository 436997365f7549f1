#include "verify/diff/logs/text_chain.h"

#include "simulate/scenario/random.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Every link as `tick:digest `, or the error.
std::string links_of(Chain& chain) {
  for (std::string text;;) {
    const auto link = chain.next();
    if (!link) return outcome(link);
    if (!*link) return text;
    text += fmt::format("{}:{:x} ", (*link)->tick, (*link)->digest);
  }
}

/// Reads the text at once and a byte at a time, as a pipe may give it.
std::string links_in(const std::string& text) {
  std::size_t given = 0;
  const auto drip = [&](std::span<std::byte> buffer) -> Result<std::size_t> {
    if (given == text.size()) return std::size_t{0};
    buffer[0] = static_cast<std::byte>(text[given++]);
    return std::size_t{1};
  };
  std::string links = links_of(*must(text_chain(std::as_bytes(std::span(text)), "c")));
  EXPECT_EQ(links_of(*text_chain(must(TextLines::open(drip, "c")))), links);
  return links;
}

std::string as_utf16(std::string_view ascii, bool big) {
  std::string bytes;
  for (const char letter : ascii) bytes += {big ? '\0' : letter, big ? letter : '\0'};
  return bytes;
}

TEST(ChainInText, ReadsEveryCommonForm) {
  for (const std::string text : {
           "7 ab\n10 c0\n",
           "7,ab\r\n10,c0",
           "7.0,ab\n10.0,c0\n",
           "7;AB;\r10;0XC0;\r",
           "  007 \t 0xab  \n\t10\t\t00000000000000c0\t\n",
           "7,\tab\n10 ; c0\n",
           "\xef\xbb\xbf\"7\",\"ab\"\n\"10\", \"c0\"\n",
           "7\u00a0,\u00a0ab\n10,c0\n",
           "# one, two\n\n7 ab # three; four\n,,\n// five\n\"\";\"\"\n10 c0\n",
           "sep=;\nRun of 2026-03-01, seed 7\n2026-03-01 12:00\nTick;Digest\n7;ab\n10;c0\n",
           "seed 20260916\nwhen what\n---- ----\n7 ab\n10 c0\n",
           "digest per tick\n7 ab\n10 c0\n",
           "Frame number   State hash\n7 ab\n10 c0\n",
           "digest,tick\nab,7\nc0,10\n",
           ",tick,digest\n0,7,ab\n1,10,c0\n",
           ",7,ab\n,10,c0\n",
           "time;Frame;note;State Hash\n0,1;7;\"a;b\";ab\n0,2;10;;c0\n",
           "tick hash digest\n7 1 ab\n10 2 c0\n",
       }) {
    EXPECT_EQ(links_in(text), "7:ab 10:c0 ") << text;
  }
  EXPECT_EQ(links_in("0 FFFFFFFFFFFFFFFF\n1 12e4"), "0:ffffffffffffffff 1:12e4 ");
}

TEST(ChainInText, ReadsUtf16WithOrWithoutAMark) {
  const std::string text = "# " + std::string(200, '-') + "\r\n7\tab\r\n10\tc0";
  for (const bool big : {false, true}) {
    EXPECT_EQ(links_in((big ? "\xfe\xff" : "\xff\xfe") + as_utf16(text, big)), "7:ab 10:c0 ");
    EXPECT_EQ(links_in(as_utf16(text, big)), "7:ab 10:c0 ");
    EXPECT_THAT(links_in(as_utf16(text, big) + '1'), HasSubstr("bad_input: c:3: "));
    EXPECT_EQ(links_in(as_utf16(text + "\n# cut", big) + '1'), "7:ab 10:c0 ");
  }
}

TEST(ChainInText, LocatesEveryRowThatItCannotBeSureOf) {
  for (const auto& [row, message] : std::map<std::string, std::string>{
           {"5 ab", "tick 5 follows tick 5"},
           {"4 ab", "tick 4 follows tick 5"},
           {"6,1.23E+15", "spreadsheet"},
           {"6;1,23E+15", "spreadsheet"},
           {"6 12345678901234567", "not a digest"},
           {"6 0x", "not a digest"},
           {"6 -1", "not a digest"},
           {"6 a#b", "not a digest"},
           {"6,\"ab", "not a digest"},
           {"0x10 ab", "not a tick"},
           {"1.000;ab", "not a tick"},
           {"99999999999999999999 ab", "not a tick"},
           {"tick digest", "not a tick"},
           {"6", "lacks a column"},
           {"6,#NUM!", "not a digest"},
           {"#N/A,ab", "not a tick"},
           {"1,000,ab", "3 columns, not 2"},
       }) {
    const std::string found = links_in("#" + std::string(200, ' ') + "\r\n5 ab\r\n" + row + "\r\n");
    EXPECT_THAT(found, StartsWith("bad_input: c:3: ")) << row;
    EXPECT_THAT(found, HasSubstr(message)) << row;
  }
}

TEST(ChainInText, NeverSkipsABadFirstRowAsATitle) {
  for (const std::string row : {"0 xyz", "0", "-1 ab", "0.5 ab", "0x0 ab", "1O ab", "0,1.23E+15",
                                "O 0123456789abcdef", ",0123456789abcdef", "0,1,ab"}) {
    EXPECT_THAT(links_in(row + "\n20 ab\n"), StartsWith("bad_input: c:1: ")) << row;
  }
  for (const std::string text : {"tick,digest\nzero,ab\n1,ab\n", "digest,tick\nxyz,0\nab,1\n",
                                 "tick time digest\n0 1 2 ab\n", "tick,hash,crc\n0,a,b\n"}) {
    EXPECT_THAT(links_in(text), StartsWith("bad_input: c:2: ")) << text;
  }
}

TEST(ChainInText, TellsALabelledRowFromATitleThatStartsWithAYear) {
  EXPECT_THAT(links_in("tick 0 ff\n2 cc\n"), StartsWith("bad_input: c:1: "));
  EXPECT_EQ(links_in("2024 nightly run\n2 cc\n"), "2:cc ");
}

TEST(ChainInText, ShortensALongCellBetweenCharacters) {
  EXPECT_THAT(links_in("0 ab\n1 " + copies_of("界", 20) + '\n'),
              HasSubstr('"' + copies_of("界", 13) + "\"..."));
}

TEST(ChainInText, RefusesNoRowsHalfADigestAndAnEndlessLine) {
  EXPECT_THAT(links_in("tick digest\n# none\n"), HasSubstr("no line holds a tick and a digest"));
  EXPECT_THAT(links_in("0 0123456789abcdef\n1 fedc"), HasSubstr("c:2: the file stops within"));
  EXPECT_EQ(links_in("0 0123456789abcdef\n1 fedc\n"), "0:123456789abcdef 1:fedc ");
  EXPECT_THAT(links_in("0 ab\n" + std::string(limits::line_bytes + 1, '1')),
              StartsWith("limit: c:2: "));
}

TEST(ChainInText, AnyMutationGivesLinksOrAnErrorThatNamesTheFile) {
  constexpr std::string_view letters = ",;\t \"#/\r\n0x-e\xff";
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    std::string text = "tick,note,digest\n1,\"a,b\",0xab\n2,,cd # e\n";
    for (int edit = 0; edit < 3; ++edit)
      text[random.below(text.size())] = letters[random.below(letters.size())];
    const std::string found = links_in(text);
    EXPECT_TRUE(found.starts_with("bad_input: c:") || found.ends_with(' ')) << text;
  }
}

using DiffOfText = Cli;

TEST_F(DiffOfText, ComparesTheTicksThatBothHave) {
  scratch.write("a", "0 a0\n1 a1\n2 a2\n4 a4\n");
  scratch.write("gaps", "1,A1\n3,A3\n4,A4\n");
  scratch.write("short", "0 a0\n1 a1\n");
  scratch.write("other", "1 a1\n2 b2\n");
  scratch.write("apart", "3 a3\n5 a5\n");
  EXPECT_EQ(ok("diff a gaps")["compared"], "2");
  EXPECT_THAT(cli("diff a short"), FailsWith(1, "length"));
  EXPECT_EQ(ok("diff a short --common")["compared"], "2");
  EXPECT_THAT(cli("diff a other").out, HasSubstr("reason=diverged tick=2 cause=unknown"));
  EXPECT_THAT(cli("diff a apart --common"), FailsWith(2, "bad_input"));
}

TEST_F(DiffOfText, StreamsPipesLargerThanAnyTextFile) {
  const Ran ran = shell(R"(rows() { seq -f '%050.0f ab' 400000; }
rewind-cli diff <(rows) <(rows))");
  EXPECT_THAT(ran, Passes());
  EXPECT_EQ(ran["compared"], "400000");
}

TEST_F(DiffOfText, ADamagedRecordingIsNotText) {
  ok("record bridge --ticks 5 -o run.rwd");
  const std::string bytes = read("run.rwd");
  for (const std::string& content : {std::string(), bytes.substr(0, 3), bytes.substr(0, 200),
                                     "0 ab\n" + bytes.substr(5), "\xff\xfe" + bytes.substr(2)}) {
    scratch.write("bad", content);
    EXPECT_THAT(cli("diff run.rwd bad"), FailsWith(2, "damaged"));
  }
  scratch.write("pointer.rwd", "version 1\nsize 1234\n");
  EXPECT_THAT(cli("diff run.rwd pointer.rwd"), FailsWith(2, "damaged"));
  EXPECT_THAT(cli("diff run.rwd <(cat run.rwd)").err, HasSubstr("Save it to a file"));
}

}  // namespace
}  // namespace rwd::test
