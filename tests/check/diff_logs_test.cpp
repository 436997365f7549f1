#include "base/text.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class DiffOfText : public Cli {
 protected:
  [[nodiscard]] Ran diff_of(const std::string& a, const std::string& b,
                            const std::string& options = "") const {
    scratch.write("a", a);
    scratch.write("b", b);
    return cli("diff a b " + options);
  }

  /// The verdict on two logs that have one value each.
  [[nodiscard]] std::string verdict_on(const std::string& a, const std::string& b,
                                       const std::string& options = "") const {
    return diff_of("tick;id;x\n0;1;" + a + '\n', "tick;id;x\n0;1;" + b + '\n', options).verdict();
  }
};

TEST_F(DiffOfText, ATickThatOneSideLacksFailsWithoutCommon) {
  scratch.write("a", "0 a0\n1 a1\n2 a2\n4 a4\n");
  scratch.write("gaps", "1,A1\n3,A3\n4,A4\n");
  scratch.write("short", "0 a0\n1 a1\n");
  scratch.write("other", "1 a1\n2 b2\n");
  scratch.write("apart", "3 a3\n5 a5\n");
  const Ran gaps = cli("diff a gaps");
  EXPECT_THAT(gaps.verdict(), HasSubstr("FAIL reason=length tick=0 "));
  EXPECT_THAT(gaps.err, testing::AllOf(HasSubstr("gaps lacks tick 0"), HasSubstr("--common")));
  EXPECT_THAT(ok("diff a gaps --common").verdict(),
              testing::ContainsRegex("compared=2 .* unpaired=3"));
  EXPECT_THAT(cli("diff a short"), FailsWith(1, "length"));
  EXPECT_EQ(ok("diff a short --common")["compared"], "2");
  EXPECT_THAT(cli("diff a other").out, HasSubstr("reason=diverged tick=2 cause=unknown"));
  EXPECT_THAT(cli("diff a apart --common"), FailsWith(2, "bad_input"));
}

TEST_F(DiffOfText, StreamsPipesLargerThanAnyTextFileInFlatMemory) {
  const Ran ran = shell(R"(rows() { seq "$1" | awk '{printf "%0200d a%d\n", $1, $1}'; }
for count in 2000 100000; do
  /usr/bin/time -f %M -o $count.kB rewind-cli diff <(rows $count) <(rows $count)
done)");
  EXPECT_THAT(ran, Passes());
  EXPECT_EQ(ran["compared"], "100000");
  if (!RWD_SANITIZED) {
    EXPECT_LT(std::stoi(read("100000.kB")), std::stoi(read("2000.kB")) + 2000);
  }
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

TEST_F(DiffOfText, ADigestIsAnyTokenAndHexHasAnyCaseAndPadding) {
  const std::string wide = "0123456789abcdef0123456789abcde";
  EXPECT_THAT(
      diff_of("0 0x00AB\n1 " + wide + "F\n", "tick=0 crc=ab\ntick=1 crc=" + wide.substr(1) + "f\n"),
      Passes());
  EXPECT_EQ(diff_of("0 " + wide + "0\n", "0 " + wide + "1\n")["digest_b"], wide.substr(1) + '1');
  EXPECT_THAT(diff_of(R"({"tick":0,"hash":18446744073709551614})",
                      R"({"tick":0,"hash":18446744073709551615})"),
              FailsWith(1, "diverged"));
  EXPECT_THAT(diff_of("0 q8Z+\n", "0 Q8z+\n"), FailsWith(1, "diverged"));
  EXPECT_THAT(diff_of("0 0123456789abcdef\n", "0 0123").err,
              HasSubstr("b:1: the file stops within the digest"));
  EXPECT_THAT(diff_of("0 0123456789abcdef\n", "0 0123\n"), FailsWith(1, "diverged"));
}

TEST_F(DiffOfText, ALogInWhichNothingChangesProvesNothing) {
  for (const std::string log :
       {"0 ok\n1 ok\n2 ok\n", "tick,id,x\n0,1,2\n1,1,2\n", "Tick 0\n x: 1\nTick 1\n x: 1\n",
        "{\"tick\":0}\n", "{\"frames\":[]}", "tick,hash\n0,0\n1,0\ndone\n"})
    EXPECT_THAT(diff_of(log, log), FailsWith(1, "no_evidence")) << log;
  const std::string timed = "tick,time,x\n0,1,5\n1,2,5\n";
  EXPECT_THAT(diff_of(timed, timed), Passes());
  EXPECT_THAT(cli("diff a b --ignore-fields time"), FailsWith(1, "no_evidence"));
}

TEST_F(DiffOfText, TicksThatGoBackNeedRollbackUnlessTheLogsAreEqual) {
  const std::string straight = "0 a0\n1 a1\n2 a2\n3 a3\n";
  const std::string rolled = "My run\n0 a0\n1 ff\n2 ee\n1 a1\n2 a2\n3 a3\n";
  EXPECT_THAT(diff_of(rolled, rolled), Passes());
  const Ran refused = diff_of(straight, rolled);
  EXPECT_THAT(refused, FailsWith(2, "bad_input"));
  EXPECT_THAT(refused.err,
              testing::AllOf(HasSubstr("b:5: the ticks go back"), HasSubstr("--rollback")));
  EXPECT_THAT(diff_of(straight + "0 a0\n", straight, "--common"), FailsWith(2, "bad_input"));
  EXPECT_THAT(diff_of(straight, "0 a0\n1 a1\n1 a1\n2 a2\n3 a3\n").err, HasSubstr("--rollback"));

  EXPECT_THAT(diff_of(straight, rolled, "--rollback").verdict(),
              testing::ContainsRegex("PASS compared=4 .* repeated=2 skipped_lines=1"));
  EXPECT_EQ(diff_of(straight, "0 a0\n1 ff\n1 a1\n2 a2\n3 a3\n2 dd\n", "--rollback")["tick"], "2");
  const std::string lost = "tick,id,x\n0,a,0\n1,a,1\n1,b,1\n1,a,1\n";
  EXPECT_THAT(diff_of(lost, lost, "--rollback").verdict(),
              HasSubstr(" repeated=4 skipped_lines=0 dropped=2"));
}

TEST_F(DiffOfText, WhatComesLaterCannotHideADivergence) {
  EXPECT_EQ(diff_of("0 a0\n1 a1\n2 a2\n", "0 a0\n1 ff\n2\n")["tick"], "1");
  EXPECT_THAT(cli("diff a b").err, HasSubstr("cannot be read to its end: b:3: "));
  EXPECT_THAT(diff_of("tick,id,x\n0,a,1.25\n", "tick,id,x\n0,a,1.2").err,
              HasSubstr("b stops within a line"));
}

TEST_F(DiffOfText, ValuesAreComparedBesideDigests) {
  const std::string header = "tick,body,x,hash\n";
  EXPECT_EQ(diff_of(header + "0,1,1,aa\n", header + "0,1,2,aa\n")["field"], "x");
  EXPECT_THAT(diff_of(header + "0,1,1,aa\n0,2,1,bb\n", header + "0,2,3,cc\n0,1,1,aa\n").verdict(),
              HasSubstr(" body=2 field=x a=1 b=3 "));
  EXPECT_THAT(
      diff_of("tick=0 id=1 crc=a\ntick=0 id=2 crc=b\n", "tick=0 id=1 crc=a\ntick=0 id=2 crc=c\n")
          .verdict(),
      HasSubstr(" body=2 field=crc a=b b=c "));
  EXPECT_THAT(cli("diff a b --only 1"), Passes());
  const Ran unexplained = diff_of("tick,x,hash\n0,1,aa\n", "tick,x,hash\n0,1,ab\n");
  EXPECT_THAT(unexplained, FailsWith(1, "diverged"));
  EXPECT_THAT(unexplained.err, HasSubstr("hashed but not logged"));
  EXPECT_THAT(cli("diff a b --tolerance 1"), FailsWith(2, "usage"));
  EXPECT_THAT(cli("diff a b --tolerance 1 --ignore-fields hash"), Passes());
  EXPECT_THAT(diff_of("0 aa\n", "tick,state\n0,AA\n"), Passes());
  EXPECT_THAT(diff_of("0 aa\n", "tick,x,y\n0,1,2\n"), FailsWith(1, "diverged"));
}

TEST_F(DiffOfText, RecordsOfOneBodyOrOfNoneArePairedInTheirOrder) {
  EXPECT_THAT(diff_of("tick,x\n0,1\n0,2\n", "tick,x\n0,2\n0,1\n").verdict(),
              HasSubstr("field=x a=1 b=2 "));
  EXPECT_THAT(diff_of("tick,name,x\n0,b,1\n0,c,0\n0,b,2\n", "tick,name,x\n0,c,0\n0,b,1\n0,b,2\n"),
              Passes());
  EXPECT_EQ(diff_of("tick,name\n0,b\n0,b\n", "tick,name\n0,b\n")["field"], "exists");
}

TEST_F(DiffOfText, WhatStandsBeforeTheFirstTickIsCompared) {
  const std::string rows = "tick,x\n0,1\n";
  EXPECT_THAT(diff_of("Monday\n" + rows, rows), Passes());
  EXPECT_EQ(diff_of("Monday\n" + rows, "Friday\n" + rows)["field"], "title");
  EXPECT_THAT(cli("diff a b --ignore-fields title"), Passes());
  EXPECT_EQ(diff_of(R"({"seed":1,"run":[{"tick":0,"x":1}]})",
                    R"({"seed":2,"run":[{"tick":0,"x":1}]})")["field"],
            "seed");
}

TEST_F(DiffOfText, AFieldThatDiffersByNatureCanBeLeftOut) {
  const std::string log = R"({"tick":0,"At":"T","meta":{"pid":T},"p":[{"id":T,"x":1}]})";
  const Ran ran = diff_of(replace_all(log, "T", "1"), replace_all(log, "T", "2"));
  EXPECT_THAT(ran.err, HasSubstr("--ignore-fields At"));
  EXPECT_EQ(cli("diff a b --ignore-fields at,meta")["field"], "p[0].id");
  EXPECT_EQ(ok("diff a b --ignore-fields 'at,meta,*.id'")["ignore_fields"], "at,meta,*.id");
  EXPECT_THAT(cli("diff a b --ignore-fields at,meta,p"), FailsWith(2, "bad_input"));
}

TEST_F(DiffOfText, ANanOrAnInfinityFailsHoweverItIsSpelt) {
  for (const std::string value : {"nan", "-nan(ind)", "NaN", "1.#QNAN0", "-1.#IND00", "1.#INF",
                                  "-Inf", "INF", "+Infinity", "\u221e", ".nan", "(1, nan)"}) {
    EXPECT_THAT(verdict_on(value, value), HasSubstr("reason=non_finite tick=0 body=1 field=x "))
        << value;
    EXPECT_THAT(verdict_on("1", value), HasSubstr("reason=non_finite")) << value;
  }
  for (const std::string value : {"banana", "info", "[INF] ok", "setup.inf"})
    EXPECT_THAT(verdict_on(value, value), HasSubstr("_PASS")) << value;
  EXPECT_THAT(diff_of("Tick 3\n x: -inf\n", "Tick 3\n x: -inf\n").verdict(),
              HasSubstr("reason=non_finite tick=3 line=2 "));
}

TEST_F(DiffOfText, ALogInNoFormIsComparedLineByLine) {
  const std::string log = "Tick 6\n Crate\n  x: 1\nTick 7\n Crate\n  x: 1\n Ball\n  y: 5\n  x: 2\n";
  EXPECT_THAT(diff_of(log, replace_all(log, "\n", "\r\n") + "\r\n"), Passes());
  const Ran ran = diff_of(log, replace_all(log, "x: 2", "x: 3"));
  EXPECT_THAT(ran.verdict(), HasSubstr("reason=diverged tick=7 line=9 "));
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("Tick 7"), HasSubstr("Ball"), HasSubstr("x: 3"),
                                      testing::Not(HasSubstr("Crate"))));
  EXPECT_THAT(cli("view a --against b -o page.html"), Passes());
  EXPECT_THAT(diff_of(log, log + "more\n").verdict(), HasSubstr("reason=length line=10 "));
  EXPECT_THAT(cli("diff a b --common"), Passes());
  EXPECT_EQ(diff_of("0 ab\n", log)["line"], "1");
}

TEST_F(DiffOfText, NumbersCompareByTheirBits) {
  for (const auto& [a, b] :
       std::map<std::string, std::string>{{"1.50", "+15e-1"},
                                          {"1,5", "0x1.8p+0"},
                                          {"True", "1"},
                                          {"0x00FF", "0xff"},
                                          {"A1B2", "a1b2"},
                                          {"0.3333333333333333", "0.33333333333333331"}}) {
    EXPECT_THAT(verdict_on(a, b), HasSubstr("_PASS")) << a;
  }
  for (const auto& [a, b, facts] : std::vector<std::array<std::string, 3>>{
           {"3.25", "3.25000024", "a=3.25 b=3.25000024 ulps=1 bodies=1"},
           {"0.10000000149011612", "0.10000000894069672", "ulps=1 bodies=1"},
           {"1", "1.0000000000000002", "ulps=1 ulps_of=double"},
           {"0.1", "0.100000001", "ulps_of=double"},
           {"0", "-0", "ulps=1"},
           {"00e1", "00e2", "a=00e1 b=00e2"},
           {"9007199254740992", "9007199254740993", "b=9007199254740993 bodies=1"},
           {"0xffffffffffffffff", "0xfffffffffffffffe", "field=x"},
           {"1e5000", "2e5000", "a=1e5000"},
           {"idle", "Idle", "a=idle b=Idle"},
       }) {
    EXPECT_THAT(verdict_on(a, b),
                testing::AllOf(HasSubstr("reason=diverged tick=0 cause=unknown body=1 field=x "),
                               HasSubstr(facts)));
  }
}

TEST_F(DiffOfText, AToleranceIsRepeatedAndCoversOnlyNumbers) {
  EXPECT_THAT(verdict_on("1", "1.25", "--tolerance 0.25"),
              testing::ContainsRegex("_PASS .* tolerance=0.25 "));
  for (const auto& [a, b] :
       std::map<std::string, std::string>{{"1", "3.01"}, {"2", "nan"}, {"true", "false"}})
    EXPECT_THAT(verdict_on(a, b, "--tolerance 2"), testing::ContainsRegex("_FAIL .* tolerance=2 "))
        << a;
  for (const std::string& wrong : Words{"-1", "nan", "true", "1e999", "1m"})
    EXPECT_THAT(cli("diff a b --tolerance=" + wrong), FailsWith(2, "usage")) << wrong;
  EXPECT_THAT(diff_of("tick,x\n0,1\n", "tick,x\n0,2\n", "--tolerance 1"), Passes());
}

TEST_F(DiffOfText, WhatOneSideLacksIsADifference) {
  const std::string log = "tick,id,name,x,y\n0,1,crate,1,2\n";
  EXPECT_THAT(diff_of(log, "Y,ID,Tick,X,Name\n2,1,0,1,crate\n"), Passes());
  EXPECT_THAT(diff_of(log, "tick,id,name,x\n0,1,crate,1\n").verdict(),
              HasSubstr("field=y a=2 b=absent name=crate"));
  EXPECT_THAT(diff_of(log, log + "0,2,spark 1,0,0\n").verdict(),
              HasSubstr("body=2 field=exists a=false b=true"));
  for (const std::string& filter : Words{"--ignore 'spark*'", "--ignore 2", "--only crate"})
    EXPECT_THAT(cli("diff a b " + filter), Passes()) << filter;
  for (const std::string& filter : Words{"--only crate,smoke", "--ignore '*'"})
    EXPECT_THAT(cli("diff a b " + filter), FailsWith(2, "usage")) << filter;
  EXPECT_THAT(diff_of("0 ab\n", "0 ab\n", "--only 1"), FailsWith(2, "usage"));
}

TEST_F(DiffOfText, ARecordingComparesWithALogOfItsValues) {
  ok("record \"$SOURCE/scenarios/crates.toml\" --ticks 60 -o run.rwd");
  ok("export run.rwd --as csv -o all.csv");
  EXPECT_EQ(ok("diff run.rwd all.csv")["compared"], "61");
  // By name, with nine digits, with a column of its own, and without the room.
  const std::string rewrite =
      R"(awk -F, 'NR == 1 {print "frame,name,x,ping"} NR > 1 && $2 > 0 {printf "%s,%s,%.9g,5\n", $1, $3, $4 + ($1 == 45 && $2 == 1 ? ERROR : 0)}' ERROR=)";
  EXPECT_EQ(shell(rewrite + "0 all.csv >own.csv; rewind-cli diff own.csv run.rwd")["reason"],
            "bad_input");
  EXPECT_THAT(cli("diff own.csv run.rwd").err, HasSubstr("--ignore-fields ping"));
  EXPECT_EQ(cli("diff own.csv run.rwd --ignore-fields ping")["field"], "exists");
  ok("diff own.csv run.rwd --ignore room --ignore-fields ping");
  EXPECT_THAT(shell(rewrite + "1e-6 all.csv >own.csv; rewind-cli diff run.rwd own.csv --ignore "
                              "room --ignore-fields ping")
                  .verdict(),
              HasSubstr("tick=45 cause=unknown body=crate field=x "));
  EXPECT_THAT(cli("diff run.rwd own.csv --ignore room --ignore-fields ping --tolerance 1e-5"),
              Passes());

  for (const std::string& log : Words{"tick,id,px\n0,0,9\n0,1,9\n0,2,9\n", "tick,x,y\n0,0,0\n"}) {
    scratch.write("odd.csv", log);
    EXPECT_THAT(cli("diff run.rwd odd.csv --common"), FailsWith(2, "bad_input")) << log;
  }
  for (const std::string option : {"--tolerance 1", "--rollback", "--ignore-fields x"})
    EXPECT_THAT(cli("diff run.rwd run.rwd " + option), FailsWith(2, "usage"));
}

TEST_F(DiffOfText, OurOwnCsvComparesWhateverItsNames) {
  scratch.write("s.toml", "ticks = 3\n[[body]]\nname = \"=two\\n\\\"lines\\\" # 1\"\nmass = 1");
  ok("record s.toml -o run.rwd");
  ok("export run.rwd --as csv -o a");
  EXPECT_EQ(ok("diff a a")["compared"], "4");
  EXPECT_EQ(ok("diff run.rwd a")["compared"], "4");
  scratch.write("b", replace_all(read("a"), "two", "ten"));
  EXPECT_EQ(cli("diff run.rwd b")["field"], "name");
}

TEST_F(DiffOfText, NamesARecordingOfBox2d3) {
  scratch.write("run.b2rec", "B2RC and so on");
  for (const std::string command : {"diff run.b2rec run.b2rec", "replay run.b2rec"}) {
    EXPECT_THAT(cli(command), FailsWith(2, "bad_input"));
    EXPECT_THAT(cli(command).err,
                HasSubstr("a recording of Box2D 3.2, which Rewind does not read"));
  }
}

}  // namespace
}  // namespace rwd::test
