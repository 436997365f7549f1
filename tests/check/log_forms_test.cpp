#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "log/forms/logged_value.h"
#include "scenario/random.h"

#include "support/logs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Every record as `tick:digest/body,name=value `, or the error, or "text".
std::string links_of(Run& chain) {
  if (chain.is_text()) return "text";
  for (std::string text;;) {
    const auto link = chain.next();
    if (!link) return outcome(link);
    if (!*link) return text;
    for (const LogRecord& record : (*link)->records) {
      std::string digest;
      std::string values;
      for (const LogValue& value : record.values()) {
        if (value.is_digest) digest = plain_digest(value.text);
        if (!value.is_digest) values += fmt::format(",{}={}", value.name, value.text);
      }
      digest.erase(0, digest.find_first_not_of('0'));
      text += fmt::format("{}:{}{}{}{} ", (*link)->tick, digest, record.body.empty() ? "" : "/",
                          record.body, values);
    }
  }
}

/// Reads the text at once and a byte at a time, as a pipe may give it.
std::string links_in(const std::string& text, const LogOptions& options = {}) {
  std::size_t given = 0;
  const auto drip = [&](std::span<std::byte> buffer) -> Result<std::size_t> {
    if (given == text.size()) return std::size_t{0};
    buffer[0] = static_cast<std::byte>(text[given++]);
    return std::size_t{1};
  };
  const auto chain = LogRun::open(std::as_bytes(std::span(text)), "c", options);
  if (!chain) return outcome(chain);
  std::string links = links_of(**chain);
  EXPECT_EQ(links_of(*must(LogRun::open(must(TextLines::open(drip, "c")), options))), links);
  return links;
}

std::string final_links_in(const std::string& text) { return links_in(text, {.rollback = true}); }

TEST(LogForms, ReadsEveryCommonTable) {
  for (const std::string text : {
           "7 ab\n10 c0\n",
           "7,ab\r\n10,c0",
           "7.0,ab\n10.0,c0\n",
           "7;AB;\r10;0XC0;\r",
           "  007 \t 0xab  \n\t10\t\t00000000000000c0\t\n",
           "7,\tab\n10 ; c0\n",
           "\xef\xbb\xbf\"7\",\"ab\"\n\"10\", \"c0\"\n",
           "7\u00a0,\u00a0ab\n10,c0\n",
           "# one, two\n\n7 ab\n# three; \"four\n,,\n// five\n\"\";\"\"\n10 c0\n",
           "sep=;\nRun of 2026-03-01, seed 7\n2026-03-01 12:00\nTick;Digest\n7;ab\n10;c0\n",
           "seed 20260916\nwhen what\n---- ----\n7 ab\n10 c0\n",
           "step size 0.01\n7;ab;\n10;c0;\n",
           "frame rate\n2024 nightly run\ntick,crc\n7,ab\n10,c0\n",
           "Every frame\n7 ab\n10 c0\n",
           "digest per tick\n7 ab\n10 c0\n",
           "Frame number   State hash\n7 ab\n10 c0\n",
           "digest,tick\nab,7\nc0,10\n",
           ",7,ab\n,10,c0\n",
           "Began at frame 3 with hash=12\nSteps, step, stepped\n7,ab\n10,c0\n",
       }) {
    EXPECT_EQ(links_in(text), "7:ab 10:c0 ") << text;
  }
  EXPECT_EQ(links_in("0 FFFFFFFFFFFFFFFF\n1 12e4"), "0:ffffffffffffffff 1:12e4 ");
  EXPECT_EQ(links_in("0 -178261649\n1 q8Z+/w==\n"), "0:-178261649 1:q8Z+/w== ");
}

TEST(LogForms, ReadsATablesBodiesAndValues) {
  EXPECT_EQ(links_in("time;Frame;note;State Hash\n0,1;7;\"a;b\";ab\n0,2;10;;c0\n"),
            "7:ab,time=0,1,note=a;b 10:c0,time=0,2,note= ");
  EXPECT_EQ(links_in("tick hash digest\n7 1 ab\n"), "7:ab,hash=1 ");
  EXPECT_EQ(links_in("A title\nstep,name,id,x\n7,#1,03,1.5\n7,,4.0,\n"),
            "7:/3,name=#1,x=1.5 7:/4,name=,x= ");
  EXPECT_EQ(links_in("tick,state\n7,AB\n8,0.5\n"), "7:,state=AB 8:,state=0.5 ");
  EXPECT_THAT(links_in("step,body,x,y\n7,1,2,3\n8,1,2"),
              HasSubstr("c:3: \"8,1,2\" lacks a column"));
}

TEST(LogForms, ReadsTablesAsDataFramesWriteThem) {
  for (const std::string text : {
           "tick\tbody\tx\n1\t7.000\t3.000\t1.5\n2\t100000.000\t3.000\t2\n",
           ",tick,body,x\n0,7,3,1.5\n1,100000,3,2\n",
           "   tick  body    x\n0     7     3  1.5\n1  100000     3    2\n",
           "\"\",\"tick\",\"body\",\"x\"\n\"1\",7,3,1.5\n\"2\",1e+05,3,2\n",
           "\"tick\" \"body\" \"x\"\n\"1\" 7 3 1.5\n\"2\" 1e+05 3 2\n",
           "| |tick|body|x|\n|---|--|--|--|\n|0|7|3|1.5|\n|1|100000|3|2|\n",
       }) {
    EXPECT_THAT(verdict_on_logs(text, "tick,body,x\n7,3,1.5\n100000,3,2\n",
                                {.logs = {.ignored_fields = {"column2"}}}),
                HasSubstr("_PASS compared=2 "))
        << text;
  }
  for (const std::string separator : {",", " "}) {
    EXPECT_EQ(links_in(replace_all("# made by savetxt\n# tick,body,x\n7.000e+00,3.000e+00,1.5\n",
                                   ",", separator)),
              "7:/3,x=1.5 ");
  }
  EXPECT_EQ(links_in("x,note\n1.5,a\n2,b\n"), "0:,x=1.5,note=a 1:,x=2,note=b ");
  EXPECT_EQ(links_in("# t,x\n0.0e+00,1.500e+00\n1.0e+00,2.500e+00\n"),
            "0:,t=0.0e+00,x=1.500e+00 1:,t=1.0e+00,x=2.500e+00 ");
  EXPECT_EQ(links_in("lives,score\n3,10\n2,20\n"), "0:,lives=3,score=10 1:,lives=2,score=20 ");
  EXPECT_THAT(verdict_on_logs(",x\n0,1.5\n1,2\n", ",x\n1,1.5\n2,2\n"), HasSubstr("_FAIL"));
  EXPECT_EQ(links_in("step,x\n0.25,1\n0.5,2\n"), "0:,step=0.25,x=1 1:,step=0.5,x=2 ");
}

TEST(LogForms, QuotesAreThoseOfRfc4180AndACommentTakesAWholeLine) {
  EXPECT_EQ(links_in("tick,body,x\r\n0,\"a\r\n# \"\"b\"\"\r\n\r\n\",1\r\n1,12\" wheel #2,#f00\r\n"),
            "0:/a\n# \"b\"\n\n,x=1 1:/12\" wheel #2,x=#f00 ");
  EXPECT_EQ(links_in("body,tick,x\n# a comment\n#1,0,5\n//b,0,6\n"), "0:/#1,x=5 0:///b,x=6 ");
  EXPECT_THAT(links_in("body,tick,x\n#1,0,5\n#2,1,5,6\n"), HasSubstr("has 4 columns"));
  EXPECT_THAT(links_in("tick,x\n0,1\n1,\"a\n2,3\n"), HasSubstr("c:3: a quote is not closed"));
  EXPECT_THAT(links_in("0 ab\n1 cd # 2nd\n"), HasSubstr("A comment takes a whole line"));
}

TEST(LogForms, ALineWithNoTickBelongsToTheTickBeforeIt) {
  EXPECT_EQ(links_in("tick,body,x\n3,a,1\n,b,2\nTotal,,3\n4,a,5\n9 ticks done\n"),
            "3:,text=Total,,3 3:/a,x=1 3:/b,x=2 4:,text=9 ticks done 4:/a,x=5 ");
  EXPECT_EQ(links_in("{\"tick\":1}\n{\"id\":2,\"x\":3}\nouch\n{\"tick\":\"all\"}\n"),
            "1: 1:,text=ouch 1:,tick=all 1:/2,x=3 ");
  EXPECT_EQ(links_in("tick=1 x=2\n  y 3\n"), "1:,x=2 1:,text=y 3 ");
}

TEST(LogForms, FindsJsonRecordsWithNoTickAloneOrUnderAKey) {
  EXPECT_EQ(links_in("{\"x\":1}\n{\"x\":2}\n"), "0:,x=1 1:,x=2 ");
  EXPECT_EQ(links_in("{\n\"p\":[{\"x\":1},{}],\"q\":[]}"), "0:,p[0].x=1,p[1]={},q=[] ");
  EXPECT_EQ(links_in(R"({"v":[{"a":1}],"run":[{"tick":3,"x":1},{"tick":4,"x":2}],"end":true})"),
            "3:,x=1 4:,x=2 4:,end=true ");
  EXPECT_EQ(links_in(R"({"hits":[{"tick":1}],"tick":2})"), "2:,hits[0].tick=1 ");
  const std::string record = fmt::format(R"({{"tick":1,"x":"{}"}},)", std::string(1000, 'x'));
  const std::string large = "{\"run\":[" + copies_of(record, 1100) + R"({"tick":2,"x":0}]})";
  EXPECT_THAT(verdict_on_logs(large, large), HasSubstr("_PASS compared=2 "));
}

TEST(LogForms, ReadsJsonByTheLineOrAsAnArray) {
  for (const std::string text : {
           "{\"version\": 2}\nloading...\n{\"frame\": 7, \"crc\": \"AB\"}\n {\"crc\": \"c0\", "
           "\"frame\": 10},\n",
           R"([{"note":"}\"{"},{"tick":7,"hash":"ab"},{"tick":10.0,"hash":"c0"}])",
           "\r\n[\r\n  {\r\n    \"tick\": 7,\r\n    \"hash\": \"ab\"\r\n  },\r\n  {\"tick\": "
           "\"10\", \"hash\": \"c0\"},\r\n",
           "[12:00] {\"tick\":7,\"crc\":\"ab\"}\n[12:01] tick=10 {\"crc\":\"c0\"}\n",
           "{\n\"tick\": 7, \"hash\": \"ab\"\n}\n{\n\"tick\": 10, \"hash\": \"c0\"\n}\n",
       }) {
    EXPECT_EQ(links_in(text), "7:ab 10:c0 ") << text;
  }
  EXPECT_EQ(
      links_in(
          R"({"tick":1,"hash":18446744073709551615,"b":[{"p":[-0,1.50]},{"on":true}],"z":null})"),
      "1:18446744073709551615,b[0].p[0]=-0,b[0].p[1]=1.50,b[1].on=true,z= ");
  EXPECT_THAT(links_in("{\"tick\":1,\"x\":1}\n{\"tick\":2,\"x\":1.}\n"),
              StartsWith("bad_input: c:2: not valid JSON"));
  EXPECT_THAT(links_in("[{\"tick\":1,\"x\":1},\n\n{\"tick\":2,\n\"x\""),
              StartsWith("bad_input: c:3: not valid JSON"));
  EXPECT_EQ(links_in(R"({"tick":1,"x":[NaN,-Infinity],"y":"\"NaN"})"),
            "1:,x[0]=NaN,x[1]=-Infinity,y=\"NaN ");
  EXPECT_EQ(links_in("[{\"tick\":1,\"x\":1},\n7]\ndone"), "1:,x=1 1:,text=7] 1:,text=done ");
  const std::string wide =
      fmt::format("{{\"{}\":[{}0]}}", std::string(1000, 'k'), copies_of("0,", 20'000));
  EXPECT_THAT(verdict_on_logs("{\"tick\":0}\n" + wide, "{\"tick\":0}\n" + wide),
              HasSubstr("the paths of the record's values"));
  EXPECT_THAT(links_in("{\"tick\":0}\n{\"tick\":1,\"x\":" + std::string(2000, '[')),
              StartsWith("limit: c:2: the path"));
}

TEST(LogForms, ReadsLabelledLinesAmongOthers) {
  for (const std::string text : {
           "frame 7 checksum=0xab\nframe 10 checksum=0xC0\n",
           "640 480\n2 players\n[12:00:01] INFO: Tick: 7, state_hash: ab\nbye\n[Frame #10] crc "
           "c0.\n",
           "\x1b[32mtick=7\x1b[0m hash=ab\nchecksum mismatch\nstep 10: hash 'c0'\nstep "
           "size=1 id=ff\n",
       }) {
    EXPECT_EQ(links_in(text), "7:ab 10:c0 ") << text;
  }
  EXPECT_EQ(links_in("tick=7 body=3 pos.x=-1.5 hash=ab\n"), "7:ab/3,pos.x=-1.5 ");
  EXPECT_EQ(links_in("at 5 frame 7 hash: 9f 3a, ok\nframe 8 hash: 1\nframe 8 saved\n"),
            "7:9f,text=3a, ok 8:1 8:,text=saved ");
  EXPECT_EQ(links_in("s={frame=7 step=2 crc=a}\n"), "7:a,step=2,text=s= ");
}

TEST(LogForms, SkipsALineWithNoTickOnlyAsChatterAmongDigests) {
  const std::string start = "frame 0 crc 1a\nfps=60\nframe 1 crc 2b\n";
  EXPECT_EQ(links_in(start + "body=1 p[2].x=5\nfinal crc 3c\n"), "0:1a 1:2b 1:3c 1:/1,p[2].x=5 ");
  std::string log;
  for (int tick = 0; tick < 500; ++tick)
    log += fmt::format("frame {0} {1}\nx={0}\n", tick, tick < 210 ? "crc 1" : "");
  EXPECT_THAT(links_in(log), testing::EndsWith("499:,text=x=499 "));
}

TEST(LogForms, LosesNothingThatCouldBeData) {
  // In each, one side has what is before the bar, and the other what is after it.
  for (const std::string log : {
           "tick=8 hash=aa\ntick=9 hash=bb\ntick=a x=<1|2>\n",
           "<0 aa 7\n|>2 cc\n3 dd\n",
           "<seed=5\n|>tick,x\n0,1\n",
           "pos: (<1|9>, 2) frame: 0 hash: aa\n",
           "tick=0 keys=<L...|L.>\n",
           "tick=0 key=<#a|a>\n",
           "tick=0 key=\"<,|;>\"\n",
           "tick=0 cell=<3,1|3,10>\n",
           "tick=0 mask=<0010|010>\n",
           "tick=0 word=<0e12|0e345>\n",
           R"([[{"x":1}<,{"x":2}],[|],[{"x":2},>{"x":3}]])",
           "<,tick,x\ncrate,|tick,x\n>0,1\n",
           "tick,x\n0,1\n<++--|--++>\n",
       }) {
    const std::size_t open = log.find('<');
    const std::size_t bar = log.find('|');
    const std::size_t close = log.find('>');
    const auto with = [&](std::size_t from, std::size_t to) {
      return log.substr(0, open) + log.substr(from + 1, to - from - 1) + log.substr(close + 1);
    };
    EXPECT_THAT(verdict_on_logs(with(open, bar), with(open, bar)), HasSubstr("_PASS")) << log;
    EXPECT_THAT(verdict_on_logs(with(open, bar), with(bar, close)), HasSubstr("reason=diverged"))
        << log;
  }
}

TEST(LogForms, WhatFitsNoFormIsText) {
  for (const std::string text : {"frame 7 hash is 9f3a\n", "Tick 0\n  x: 1\nTick 1\n  x: 2\n",
                                 "the first step is\nthe hardest\n", "1 2 3\n4 5 6\n", "[1, 2]\n",
                                 "check: 0a; 98\ncheck: 0b; 62\n", "{\"tick\":\n",
                                 "loaded frame 0 hash=ab\nx 1\nx 2\nx 3 4\n"}) {
    EXPECT_EQ(links_in(text), "text") << text;
  }
}

TEST(LogForms, ReadsAnyLineThatMatchesAPattern) {
  for (const auto& [pattern, line, record] : std::vector<std::array<std::string, 3>>{
           {"[f={tick}] sum {digest}", "[t=1.5][f=007] sum  ab (ok)", "7:ab "},
           {"{tick} {} x={x} y={y}", "v1.2    7 of 9: x= 1,5\ty=-2", "7:,x=1,5,y=-2 "},
           {"step {frame}: x={x}.", "step 7: x=1.5.", "7:,x=1.5 "},
           {"{step}|{body}|{x}|", "7|red crate|1|", "7:/red crate,x=1 "},
           {"{{t:{tick},h:{hash}}}", "{t:7,h:a-b}", "7:a-b "},
       }) {
    EXPECT_EQ(links_in("0 ff\n" + line + "\nthe end\n", {{pattern}}), record) << pattern;
  }
  for (const std::string pattern :
       {"ff", "{tick} {body}", "{tick}{x}", "{tick} {x", "{tick} {x} {x}"})
    EXPECT_THAT(links_in("0 ff\n", {{pattern}}), StartsWith("usage")) << pattern;
  EXPECT_THAT(links_in("0 ff\n", {{"t={tick} {x}"}}), HasSubstr("no line matches"));
}

TEST(LogForms, SeveralPatternsReadSeveralKindsOfLine) {
  const LogOptions options{{"frame {tick}", "sum {digest}"}};
  EXPECT_EQ(links_in("frame 1\nsum a\nframe 2 sum b\n", options), "1: 1:a 2:b ");
  EXPECT_THAT(links_in("frame 1\nSum a\n", options),
              HasSubstr("no line matches --pattern 'sum {digest}'"));
  EXPECT_EQ(links_in("sum a\nsum b\n", {{"sum {digest}"}}), "0:a 1:b ");
}

TEST(LogForms, NoValueIsCutShort) {
  EXPECT_EQ(links_in("tick=7 crc=2,111,222, at=(1.5, (2, 3))\n"), "7:2,111,222,at=(1.5, (2, 3)) ");
  EXPECT_EQ(links_in("step 7 at=(1.5, 3) ok\n", {{"step {tick} at={at}"}}), "7:,at=(1.5, 3) ");
  const std::string line = "tick=7 hash=" + std::string(limits::log_word_bytes + 1, 'a') + '\n';
  EXPECT_THAT(links_in(line, {{"={tick} hash={x}"}}), StartsWith("limit: c:1: "));
  EXPECT_THAT(verdict_on_logs(line, replace_all(line, "a\n", "b\n")),
              HasSubstr("reason=diverged tick=7 "));
}

TEST(LogForms, WithRollbackTheLastRecordsOfATickCount) {
  EXPECT_EQ(final_links_in("1 a\n2 b\n2 c\n3 d\n2 e\n"), "1:a 2:e 3:d ");
  EXPECT_EQ(final_links_in("5 a\n1005 b\n5 c\n"), "5:c 1005:b ");
  EXPECT_THAT(final_links_in("5 a\n1006 b\n5 c\n"), HasSubstr("c:3: tick 5 follows tick 1006"));
  const std::string header = "tick,body,x\n0,a,0\n";
  // A body that only a wrong guess had spawned is gone, and a new one may come first.
  EXPECT_EQ(final_links_in(header + "1,a,1\n1,b,1\n2,a,2\n1,c,5\n1,a,6\n"),
            "0:/a,x=0 1:/a,x=6 1:/c,x=5 2:/a,x=2 ");
  EXPECT_EQ(final_links_in(header + "1,a,1\n1,b,1\n1,a,6\n"), "0:/a,x=0 1:/a,x=6 ");
}

TEST(LogForms, NoRecordIsLostThatNoRollbackReplaced) {
  EXPECT_EQ(final_links_in("tick,body,x\n0,a,0\n1,a,1\n0,b,2\n1,b,3\n"),
            "0:/a,x=0 0:/b,x=2 1:/a,x=1 1:/b,x=3 ");
  EXPECT_EQ(final_links_in("{\"tick\":1,\"hash\":5}\n{\"tick\":1,\"event\":\"hit\"}\n"),
            "1:5 1:,event=hit ");
  EXPECT_THAT(final_links_in("tick,particle,x\n0,a,0\n0,b,0\n"),
              HasSubstr("c:3: the first tick has several records"));
  EXPECT_THAT(final_links_in("tick,name,x\n0,a,0\n1,a,0\n1,b,1\n1,b,2\n"),
              HasSubstr("c:5: tick 1 has the body \"b\" twice"));
  EXPECT_THAT(final_links_in("tick,object,hash\n0,a,1\n0,b,2\n"),
              HasSubstr("the first tick has several records"));
  EXPECT_THAT(
      final_links_in("{\"tick\":0,\"x\":1}\n{\"tick\":1,\"id\":1,\"x\":1}\n{\"tick\":1,\"id\":1,"
                     "\"x\":1,\"hit\":1}\n"),
      HasSubstr("c:3: tick 1 has the body"));
  // What took its tick from a replaced record goes with that.
  EXPECT_EQ(
      final_links_in("{\"tick\":0}\n{\"tick\":1}\n{\"x\":1}\n{\"tick\":1}\n{\"x\":2}\n{\"x\":3}\n"),
      "0: 1: 1:,x=2 1:,x=3 ");
  std::string crowded;
  for (std::size_t i = 0; i <= limits::log_records_of_body; ++i)
    crowded += fmt::format("{{\"tick\":1,\"x{}\":0}}\n", i);
  EXPECT_THAT(final_links_in(crowded), StartsWith("limit: c:101: "));
}

TEST(LogForms, ReadsUtf16WithOrWithoutAMark) {
  const std::string text = "# " + std::string(200, '-') + "\r\n7\tab\r\n10\tc0";
  for (const bool big : {false, true}) {
    EXPECT_EQ(links_in((big ? "\xfe\xff" : "\xff\xfe") + as_utf16(text, big)), "7:ab 10:c0 ");
    EXPECT_EQ(links_in(as_utf16(text, big)), "7:ab 10:c0 ");
    EXPECT_THAT(verdict_on_logs(as_utf16(text, big) + '1', text), HasSubstr("_FAIL"));
    EXPECT_EQ(links_in(as_utf16(text + "\n# cut", big) + '1'), "7:ab 10:c0 ");
  }
}

TEST(LogForms, LocatesEveryRowThatItCannotBeSureOf) {
  for (const auto& [row, message] : std::map<std::string, std::string>{
           {"6,1.23E+15", "spreadsheet"},
           {"6,1.23e+15", "spreadsheet"},
           {"6;1,23E+15", "spreadsheet"},
           {"6,\"ab", "not closed"},
           {"0x10 ab", "not a tick"},
           {"1.000;ab", "not a tick"},
           {"99999999999999999999 ab", "not a tick"},
           {"6", "lacks a column"},
           {"6,#NUM!", "spreadsheet"},
           {"1,000,ab", "3 columns, not 2"},
       }) {
    const std::string found = links_in("#" + std::string(200, ' ') + "\r\n5 ab\r\n" + row + "\r\n");
    EXPECT_THAT(found, StartsWith("bad_input: c:3: ")) << row;
    EXPECT_THAT(found, HasSubstr(message)) << row;
  }
}

TEST(LogForms, ShortensALongCellBetweenCharacters) {
  EXPECT_THAT(links_in("0 ab\n1" + copies_of("界", 20) + " cd\n"),
              HasSubstr("\"1" + copies_of("界", 13) + "\"..."));
}

TEST(LogForms, RefusesNoRowsAndAnEndlessRecord) {
  for (const std::string text :
       {"tick digest\n# none\n", "x,tick\n", "# tick,x\n", " \n\n", "[]\n"})
    EXPECT_THAT(verdict_on_logs(text, text), HasSubstr("reason=bad_input")) << text;
  for (const std::string& start : Words{"0 ab\n", "[{\"tick\":0},\n{", "some text\n"}) {
    const std::string text = start + std::string(limits::line_bytes + 1, '1');
    EXPECT_THAT(verdict_on_logs(text, text), HasSubstr("reason=limit line=2"));
  }
}

TEST(LogForms, AnyMutationGivesLinksOrAnErrorThatNamesTheFile) {
  constexpr std::string_view letters = ",;\t \"#/\r\n0x-e\xff{}[=\\";
  const Words samples{"tick,note,digest\n1,\"a,b\",0xab\n2,,cd # e\n", "step,id,x\n1,2,3\n1,3,4\n",
                      R"([{"tick":1,"x":[1,{"y":"}"}]},{"tick":2}])",
                      "frame 7 hash=ab x=1\ntick: 8 crc 9\n"};
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    std::string text = samples[round % samples.size()];
    for (int edit = 0; edit < 3; ++edit)
      text[random.below(text.size())] = letters[random.below(letters.size())];
    const std::string found = links_in(text);
    EXPECT_TRUE(found.starts_with("bad_input: c:") || found.ends_with(' ') || found == "text")
        << text;
  }
}

}  // namespace
}  // namespace rwd::test
