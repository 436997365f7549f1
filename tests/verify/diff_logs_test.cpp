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

TEST_F(DiffOfText, StreamsPipesLargerThanAnyTextFileInFlatMemory) {
  const Ran ran = shell(R"(rows() { seq -f '%0200.0f ab' "$1"; }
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

TEST_F(DiffOfText, ADigestIsAnyTokenApartFromCaseAndPadding) {
  const std::string wide = "0123456789abcdef0123456789abcde";
  EXPECT_THAT(
      diff_of("0 0x00AB\n1 " + wide + "F\n", "tick=0 crc=ab\ntick=1 crc=" + wide.substr(1) + "f\n"),
      Passes());
  EXPECT_EQ(diff_of("0 " + wide + "0\n", "0 " + wide + "1\n")["digest_b"], wide.substr(1) + '1');
  EXPECT_THAT(diff_of(R"({"tick":0,"hash":18446744073709551614})",
                      R"({"tick":0,"hash":18446744073709551615})"),
              FailsWith(1, "diverged"));
  EXPECT_EQ(diff_of("0 ok\n1 ok\n2 ok\n", "0 ok\n1 ok\n2 ok\n")["constant_digest"], "ok");
}

TEST_F(DiffOfText, ARollbackIsNoDivergence) {
  const std::string straight = "0 a0\n1 a1\n2 a2\n3 a3\n";
  const Ran same = diff_of(straight, "My run\n0 a0\n1 ff\n2 ee\n1 a1\n2 a2\n3 a3\n");
  EXPECT_THAT(same.verdict(), HasSubstr("PASS compared=4 "));
  EXPECT_THAT(same.verdict(), HasSubstr(" repeated=2 skipped_lines=1"));
  EXPECT_EQ(diff_of(straight, "0 a0\n1 ff\n1 a1\n2 a2\n3 a3\n2 dd\n")["tick"], "2");
  // What comes later cannot hide a divergence.
  EXPECT_EQ(diff_of(straight, "0 a0\n1 ff\nSegmentation fault (core dumped)\n")["tick"], "1");
  EXPECT_THAT(cli("diff a b").err, HasSubstr("cannot be read that far: b:3: "));
  EXPECT_EQ(diff_of(straight, "tick=0 crc=a0\ntick=1\ntick=3 crc=a3\n")["unpaired"], "2");
  const std::string lost = "tick,id,x\n0,a,0\n1,a,1\n1,b,1\n1,a,1\n";
  EXPECT_THAT(diff_of(lost, lost).verdict(), HasSubstr(" repeated=4 skipped_lines=0 dropped=2"));
  EXPECT_THAT(diff_of("tick,id,x\n0,a,1.25\n", "tick,id,x\n0,a,1.2").err,
              HasSubstr("b stops within a line"));
}

TEST_F(DiffOfText, ADigestDecidesAndValuesExplain) {
  const std::string header = "tick,body,x,hash\n";
  EXPECT_THAT(diff_of(header + "0,1,1,aa\n", header + "0,1,2,aa\n"), Passes());
  EXPECT_THAT(diff_of(header + "0,1,1,aa\n0,2,1,bb\n", header + "0,2,3,cc\n0,1,1,aa\n").verdict(),
              HasSubstr(" body=2 field=x a=1 b=3 "));
  const std::string hashed = "{\"tick\":0,\"id\":1,\"hash\":5}\n{\"tick\":0,\"id\":2,\"x\":";
  EXPECT_EQ(diff_of(hashed + "1}", hashed + "2}")["body"], "2");
  const Ran unexplained = diff_of(header + "0,1,1,aa\n", header + "0,1,1,ab\n");
  EXPECT_THAT(unexplained, FailsWith(1, "diverged"));
  EXPECT_THAT(unexplained.err, HasSubstr("hashed but not logged"));
  EXPECT_THAT(cli("diff a b --tolerance 1"), FailsWith(2, "usage"));
  EXPECT_THAT(diff_of("0 aa\n", "tick,x,y\n0,1,2\n"), FailsWith(2, "bad_input"));
}

TEST_F(DiffOfText, NumbersCompareByTheirBits) {
  for (const auto& [a, b] :
       std::map<std::string, std::string>{{"1.50", "+15e-1"},
                                          {"1,5", "0x1.8p+0"},
                                          {"True", "1"},
                                          {"NaN", "nan"},
                                          {"0.3333333333333333", "0.33333333333333331"}}) {
    EXPECT_THAT(verdict_on(a, b), HasSubstr("_PASS")) << a;
  }
  for (const auto& [a, b, facts] : std::vector<std::array<std::string, 3>>{
           {"3.25", "3.25000024", "a=3.25 b=3.25000024 ulps=1 bodies=1"},
           {"0.10000000149011612", "0.10000000894069672", "ulps=1 bodies=1"},
           {"1", "1.0000000000000002", "ulps=1 ulps_of=double"},
           {"0.1", "0.100000001", "ulps_of=double"},
           {"0", "-0", "ulps=1"},
           {"1", "nan", "a=1 b=nan bodies=1"},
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
  EXPECT_EQ(shell(rewrite + "0 all.csv >own.csv; rewind-cli diff own.csv run.rwd")["field"],
            "exists");
  const Ran some = ok("diff own.csv run.rwd --ignore room");
  EXPECT_THAT(some.err, HasSubstr("a recording has no \"ping\""));
  EXPECT_THAT(
      shell(rewrite + "1e-6 all.csv >own.csv; rewind-cli diff run.rwd own.csv --ignore room")
          .verdict(),
      HasSubstr("tick=45 cause=unknown body=crate field=x "));
  EXPECT_THAT(cli("diff run.rwd own.csv --ignore room --tolerance 1e-5"), Passes());

  for (const std::string& log : Words{"tick,id,px\n0,0,9\n0,1,9\n0,2,9\n", "tick,x,y\n0,0,0\n"}) {
    scratch.write("odd.csv", log);
    EXPECT_THAT(cli("diff run.rwd odd.csv --common"), FailsWith(2, "bad_input")) << log;
  }
  EXPECT_THAT(cli("diff run.rwd run.rwd --tolerance 1"), FailsWith(2, "usage"));
}

}  // namespace
}  // namespace rwd::test
