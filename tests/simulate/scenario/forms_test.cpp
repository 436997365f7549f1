#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

auto lists_the_forms() {
  return testing::AllOf(StartsWith("bad_input"), HasSubstr("R.U.B.E."), HasSubstr("b2World::Dump"));
}

TEST(Forms, ALevelMayBeInAScript) {
  const std::string object = R"({"body": [{"name": "}; // a", "angle": 2}]})";
  for (const std::string& script :
       {"var yard = " + object + ';', "// {\nconst $yard=" + object + "\nexport default $yard;",
        "'use strict';\r\nlet yard =\r\n" + object + "; // end", "export default " + object,
        "export const yard: Level = " + object + ";\nexport { yard };",
        "module.exports = " + object + ';', "window.levels.yard = " + object}) {
    const Result<Scenario> scenario = load_text(script, "level.js");
    ASSERT_EQ(outcome(scenario), "ok") << script;
    EXPECT_EQ(scenario->scene.bodies.at(0).def.angle, 2);
  }
}

TEST(Forms, AnErrorInAScriptKeepsItsPlace) {
  for (const auto& [script, message] : std::vector<std::pair<std::string, std::string>>{
           {"//\nvar a = {oops};", ":2:10: not valid JSON"},
           {"var a =\n{\"body\": [{\"type\": 3}]};", ":2: body[0].type: "},
           {"var a = {\"body\": [{}]}\n, \"joint\": []};", ":2: the level's object has already"},
           {"var a = {\"body\": [{}]};\nvar b = {};", ":2: the script has a second object"}}) {
    EXPECT_THAT(outcome(load_text(script, "l.js")), StartsWith("bad_input: l.js" + message));
  }
}

TEST(Forms, AFileInNoneIsToldWhichThereAre) {
  for (const char* text : {"Hello, world", "<svg></svg>", "x,y\n1,2", "[1, 2]", "var a = 3;",
                           "// A program\nint main() {}", "body:\n  - name: a", "name,x\na,1"}) {
    EXPECT_THAT(outcome(load_text(text, "notes.txt")),
                testing::AllOf(lists_the_forms(), HasSubstr("TOML"), Not(HasSubstr("not valid"))))
        << text;
  }
  for (const char* name : {"s.toml", "s.json"}) {
    EXPECT_THAT(outcome(load_text("Hello, world", name)),
                testing::AllOf(lists_the_forms(), HasSubstr(":1:")));
  }
}

TEST(Forms, ASyntaxErrorInTomlIsLocatedUnderAnyName) {
  for (const char* name : {"s.toml", "scenario"}) {
    for (const char* text : {"ticks = 5\nseed 3", "\nticks 5\n[[body]]", "\nworld = {\"hz\": 5}",
                             "# b2Vec2 g(0, -10);\nticks = = 5 # bd.type = b2BodyType(2);"}) {
      EXPECT_THAT(outcome(load_text(text, name)),
                  testing::MatchesRegex("bad_input: [a-z.]+:2:[0-9]+: not valid TOML[^U]*"));
    }
  }
}

TEST(Forms, AScenarioOrALevelMayQuoteADump) {
  EXPECT_EQ(must(load_text("name = 'b2Vec2 g(0, 1);'\n[[body]]")).name, "b2Vec2 g(0, 1);");
  EXPECT_EQ(outcome(load_text(R"({"body": [{"name": "b2Vec2 g(0, 1);"}]})")), "ok");
}

TEST(Forms, TheSceneOfAScenarioIsALevel) {
  const Scratch scratch;
  const auto with_scene = [&](const std::string& text) {
    scratch.write("base", text);
    return outcome(load_scenario(scratch.write("s.toml", "scene = 'base'")));
  };
  EXPECT_EQ(with_scene(R"(var a = {"body": [{}]};)"), "ok");
  EXPECT_THAT(with_scene("scene = 'base'"), HasSubstr("a scenario, not a level"));
  for (const char* text : {"Hello", ""})
    EXPECT_THAT(with_scene(text), testing::AllOf(lists_the_forms(), Not(HasSubstr("TOML"))));
}

}  // namespace
}  // namespace rwd::test
