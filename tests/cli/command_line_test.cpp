#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using CommandLine = Cli;

TEST_F(CommandLine, MistakesAreUsageErrorsWithAVerdict) {
  for (const std::string& arguments :
       Words{"", "recrod", "record", "record bridge", "record bridge -o a.rwd --tics 5",
             "record bridge -o a.rwd --ticks 0", "record bridge -o a.rwd --seed -1",
             "record bridge -o a.rwd --seed ''", "record bridge -o a.rwd --ticks 1e3",
             "record bridge -o ''", "record bridge -o a.rwd --ticks 5 --ticks 6",
             "oracle a.rwd --at 1,,2", "oracle a.rwd --at 1 --every 2",
             "oracle a.rwd --restore exactly", "diff a.rwd"}) {
    const Ran ran = cli(arguments);
    EXPECT_THAT(ran, FailsWith(2, "usage")) << arguments;
    EXPECT_NE(ran.err, "");
  }
  EXPECT_THAT(cli("recrod").err, HasSubstr("did you mean \"record\"?"));
}

TEST_F(CommandLine, NumbersAreDecimal) {
  EXPECT_EQ(ok("record bridge -o a.rwd --ticks 010")["ticks"], "10");
}

TEST_F(CommandLine, EverySubcommandsHelpHasAnExample) {
  const Ran names =
      shell(R"(rewind-cli --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')");
  ASSERT_GE(names.lines().size(), 5U);
  for (const std::string& name : names.lines()) {
    EXPECT_THAT(ok(name + " --help").out, HasSubstr("\n\nExample:\n  rewind-cli " + name));
  }
}

TEST_F(CommandLine, MissingAndUnwritableFilesAreIoErrors) {
  for (const std::string& arguments :
       Words{"replay none.rwd", "info .", "record none.toml -o a.rwd",
             "record bridge -o none/a.rwd"}) {
    EXPECT_THAT(cli(arguments), FailsWith(2, "io")) << arguments;
  }
}

TEST_F(CommandLine, RefusesToOverwriteAnInput) {
  ok("record bridge --ticks 5 -o a.rwd");
  const std::string before = read("a.rwd");
  EXPECT_THAT(shell("ln -s a.rwd link; rewind-cli replay a.rwd --dump ./link"),
              FailsWith(2, "usage"));
  EXPECT_TRUE(read("a.rwd") == before);
}

TEST_F(CommandLine, RefusesToOverwriteTheLevelThatAScenarioReads) {
  scratch.write("level.json", R"({"body": [{}]})");
  scratch.write("s.toml", "scene = \"level.json\"");
  EXPECT_THAT(cli("record s.toml -o level.json"), FailsWith(2, "usage"));
}

TEST_F(CommandLine, SparesFilesThatOnlyTheRunLearnsOf) {
  ok("record bullets --ticks 2 -o run.rwd");
  scratch.write("level.json", R"({"body": [{"type": 2}]})");
  scratch.write("s.toml", "scene = 'level.json'");
  ASSERT_EQ(
      shell("cp run.rwd a.partial; ln -s a link; mkdir bin; cp $(which rwd-test-game) bin/game")
          .status,
      0);
  const std::string checksums = "find . -type f ! -name '.*' | sort | xargs cksum";
  const std::string before = shell(checksums).out;
  for (const std::string& arguments :
       Words{"export a.partial --as csv -o link", "recover a.partial -o run.rwd --junit run.rwd",
             "record s.toml -o b.rwd --junit level.json", "sweep s.toml --junit level.json",
             "record -o b.rwd --junit bin/game -- bin/game", "record -o bin/game -- game",
             "record bullets -o b.partial --junit b", "eval s.toml --junit level.json --seed x",
             "record -o b.rwd --junit bin/game --ticks x -- bin/game",
             "record bullets -o /dev/stdout"}) {
    EXPECT_THAT(shell("PATH+=:bin; rewind-cli " + arguments), FailsWith(2, "usage")) << arguments;
    EXPECT_EQ(shell(checksums).out, before) << arguments;
  }
  EXPECT_THAT(cli("timeline bullets --junit b.rwd <<<'save b.rwd'"), FailsWith(2, "usage"));
}

TEST_F(CommandLine, AnOlderJunitReportDoesNotOutliveAUsageError) {
  ok("record bullets --ticks 1 -o run.rwd --junit a.xml");
  EXPECT_THAT(cli("replay run.rwd --junit a.xml --bogus"), FailsWith(2, "usage"));
  EXPECT_THAT(read("a.xml"), HasSubstr("<error"));
}

TEST_F(CommandLine, WritesToARedirectedStandardOutputInOrder) {
  ok("record bullets --ticks 1 -o run.rwd");
  ASSERT_EQ(
      shell("{ echo older; rewind-cli export run.rwd --as chain -o /dev/stdout; } >log").status, 0);
  EXPECT_THAT(read("log"),
              testing::MatchesRegex("older\n0 [0-9a-f]+\n1 [0-9a-f]+\nREWIND_EXPORT_PASS.*"));
}

TEST_F(CommandLine, WritesThroughALinkAndIntoAPipe) {
  ASSERT_THAT(shell("ln -s real.rwd link.rwd; rewind-cli record bridge --ticks 5 -o link.rwd"),
              Passes());
  EXPECT_TRUE(exists("real.rwd"));
  EXPECT_EQ(
      shell("rewind-cli replay link.rwd --dump >(jq .tick >tick) >/dev/null; wait $!; cat tick")
          .out,
      "5\n");
}

TEST_F(CommandLine, RefusesAnOutputThatAnotherProcessIsWriting) {
  EXPECT_THAT(shell("flock a.rwd.partial rewind-cli record bridge -o a.rwd"), FailsWith(2, "io"));
}

TEST_F(CommandLine, JunitIsWellFormedWhateverTheNamesAndTheVerdict) {
  scratch.write("s.toml", "name = \"<a>&\\\"\\u0001\"\npreset = \"pyramid_stack\"\nticks = 20");
  EXPECT_THAT(cli("sweep s.toml --interleavings tight,teleport --junit a.xml"),
              FailsWith(1, "diverged"));
  EXPECT_EQ(shell("xmllint --xpath 'concat(count(//testcase), count(//failure), "
                  "//testcase[failure]/@name)' a.xml")
                .out,
            "32run seed=0 interleaving=teleport\n");
  EXPECT_THAT(cli("replay '<none>.rwd' --junit b.xml"), FailsWith(2, "io"));
  EXPECT_EQ(shell("xmllint --xpath 'string(//error/@type)' b.xml").out, "io\n");
  EXPECT_THAT(cli("eval s.toml --junit none/c.xml"), FailsWith(2, "io"));
}

TEST_F(CommandLine, JsonIsOneDocumentWithTheSameFacts) {
  scratch.write("s.toml", "name = \"a \\\"b\\\"\\n\"\npreset = \"bridge\"\nticks = 5");
  const std::string chain = ok("record s.toml -o a.rwd")["chain"];
  EXPECT_EQ(shell("rewind-cli record s.toml -o a.rwd --json | jq -c '[.verdict, .scenario, .ticks, "
                  ".chain]'")
                .out,
            R"(["pass","a \"b\"\n",5,")" + chain + "\"]\n");
  EXPECT_EQ(shell("rewind-cli --json replay a.rwd --to-tick x | jq -c '[.verdict, .reason]'").out,
            "[\"fail\",\"usage\"]\n");
}

TEST_F(CommandLine, ProgressAppearsOnlyOnATerminal) {
  const std::string record = "timeout -s INT 1 rewind-cli record ball_pit --ticks 9000000 -o a.rwd";
  EXPECT_THAT(shell("script -qec '" + record + "' /dev/null").out, HasSubstr(" of 9000000 ("));
  EXPECT_THAT(shell(record).err, testing::Not(HasSubstr(" of 9000000")));
}

}  // namespace
}  // namespace rwd::test
