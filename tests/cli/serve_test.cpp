#include <atomic>
#include <csignal>
#include <thread>

#include <httplib.h>

#include "base/text.h"
#include "box2d2/state/digest.h"
#include "check/process/process.h"
#include "scenario/document/node.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

template <class T>
T field_of(const Node& object, const std::string& key) {
  T value{};
  must(object.at(key).read(value));
  return value;
}

class Serve : public Cli {
 protected:
  Serve() {
    Pipe pipe = must(open_pipe());
    const std::string program = RWD_BINARY_DIR "/rewind-cli";
    server = must(launch({.arguments = {program, "serve", source_path("scenarios/rewind-lab.toml"),
                                        source_path("tests/data/explodes.toml"), "--port", "0"},
                          .output = pipe.writing.descriptor()}));
    output = std::move(pipe.reading);
    pipe.writing = File(-1, "");
    url = value_of(read_output(), "url");
  }

  ~Serve() override {
    kill(server, SIGINT);
    EXPECT_EQ(wait_for(server).status, 0);
    EXPECT_THAT(read_output(), HasSubstr("REWIND_SERVE_PASS"));
  }

  std::string read_output() {
    std::string text(1000, ' ');
    text.resize(must(output.read(std::as_writable_bytes(std::span(text)))));
    return text;
  }

  /// "STATUS body".
  static std::string text_of(const httplib::Result& result) {
    return result ? fmt::format("{} {}", result->status, result->body) : "no answer";
  }

  std::string get(const std::string& path, const httplib::Headers& headers = {}) const {
    httplib::Client client(url);
    client.set_read_timeout(60);
    return text_of(client.Get(path, headers));
  }

  std::string post(const std::string& path, const std::string& body = "") const {
    httplib::Client client(url);
    client.set_read_timeout(60);
    return text_of(client.Post(path, body, "application/json"));
  }

  pid_t server = 0;
  File output{-1, ""};
  std::string url;
};

TEST_F(Serve, RewindsWatchesAndForks) {
  EXPECT_THAT(get("/worlds"), HasSubstr(R"("id": 1, "name": "explodes", "state": "live")"));
  post("/worlds/0/advance", R"({"ticks": 260})");
  EXPECT_THAT(get("/worlds/0/snapshots"),
              HasSubstr(R"(200 {"from": 60, "to": 260, "keyframes": [100, 150, 200, 250])"));
  const std::string status = get("/worlds/0");
  EXPECT_THAT(get("/worlds/0/snapshots/173"),
              HasSubstr(hex_text(simulate(rewind_lab(), 173).digest())));
  EXPECT_EQ(get("/worlds/0"), status);

  EXPECT_THAT(post("/worlds/0/rewind", R"({"tick": 173})"), HasSubstr(R"("restore_steps": 23)"));
  EXPECT_THAT(post("/worlds/0/advance", R"({"ticks": 7})"),
              HasSubstr(R"("tick": 260, "preview_tick": 180)"));
  EXPECT_THAT(post("/worlds/0/advance", R"({"ticks": 900})"),
              testing::AllOf(HasSubstr(R"("state": "live")"), HasSubstr(R"("tick": 260)")));

  post("/worlds/0/rewind", R"({"tick": 200})");
  EXPECT_THAT(post("/worlds/0/commands", R"({"do": "freeze", "body": "box3"})"),
              HasSubstr(R"(409 {"reason": "previewing")"));
  EXPECT_THAT(post("/worlds/0/commands", R"({"do": "freeze", "body": 9999, "fork": true})"),
              testing::StartsWith("400"));
  EXPECT_THAT(post("/worlds/0/commands", R"({"do": "freeze", "body": "nobody", "fork": true})"),
              testing::StartsWith("400"));
  EXPECT_THAT(post("/worlds/0/commands", R"({"do": "freeze", "body": "box3", "fork": true})"),
              testing::AllOf(HasSubstr(R"("tick": 200)"), HasSubstr(R"("epoch": 1)"),
                             HasSubstr(R"("dropped": 1)")));
  post("/worlds/0/advance");
  EXPECT_THAT(get("/worlds/0/trace?from=200"), HasSubstr("freeze"));
  scratch.write("saved.rwd", get("/worlds/0/recording").substr(4));
  EXPECT_EQ(ok("replay saved.rwd")["tick"], "201");
}

TEST_F(Serve, ACommandThatWouldDoNothingDoesNotFork) {
  post("/worlds/0/advance", R"({"ticks": 20})");
  post("/worlds/0/rewind", R"({"tick": 10})");
  const std::string before = get("/worlds/0");
  for (const auto& [command, why] : std::map<std::string, std::string>{
           {R"("set_motor", "joint": 7, "speed": 1)", "there is no joint 7"},
           {R"("unfreeze", "body": "ground")", "is not frozen"},
           {R"("freeze", "body": "ground")", "is static"},
           {R"("fling", "body": "ground", "impulse": [1, 1])", "is static"},
           {R"("clear_spawned")", "no spawned body"}}) {
    EXPECT_THAT(post("/worlds/0/commands", R"({"fork": true, "do": )" + command + '}'),
                HasSubstr(why));
    EXPECT_EQ(get("/worlds/0"), before) << command;
  }
}

TEST_F(Serve, UndoGivesBackTheFutureAndTheScriptThatAForkLeft) {
  EXPECT_THAT(post("/worlds/0/undo"), HasSubstr(R"(409 {"reason": "no_fork")"));
  post("/worlds/0/advance", R"({"ticks": 120})");
  const std::string trace = get("/worlds/0/trace");
  post("/worlds/0/rewind", R"({"tick": 30})");
  post("/worlds/0/confirm", R"({"script": false})");
  post("/worlds/0/advance", R"({"ticks": 400})");
  const std::string forked = get("/worlds/0/snapshots/333");

  EXPECT_THAT(post("/worlds/0/undo"),
              HasSubstr(R"("tick": 120, "preview_tick": 30, "window_from": 0, "epoch": 2)"));
  EXPECT_EQ(get("/worlds/0/trace"), trace);
  post("/worlds/0/cancel");
  EXPECT_THAT(post("/worlds/0/advance", R"({"ticks": 80})"),
              HasSubstr(hex_text(simulate(rewind_lab(), 200).digest())));
  EXPECT_THAT(post("/worlds/0/redo"), HasSubstr(R"("script": "off", "undos": 1, "redos": 0)"));
  EXPECT_EQ(get("/worlds/0/snapshots/333"), forked);
  scratch.write("forked.rwd", get("/worlds/0/branch").substr(4));
  EXPECT_EQ(ok("replay forked.rwd")["ticks"], "430");
}

TEST_F(Serve, NoForkLosesABranchUntilEightAreKept) {
  const auto fork_at = [&](Tick tick) {
    post("/worlds/0/rewind", fmt::format(R"({{"tick": {}}})", tick));
    return post("/worlds/0/confirm");
  };
  post("/worlds/0/advance", R"({"ticks": 100})");
  fork_at(90);
  fork_at(80);
  post("/worlds/0/undo");
  fork_at(70);
  for (const int present : {90, 80, 100})
    EXPECT_THAT(post("/worlds/0/undo"), HasSubstr(fmt::format(R"("tick": {},)", present)));
  for (Tick tick = 60; tick > 50; --tick) fork_at(tick);
  EXPECT_THAT(get("/worlds/0"), HasSubstr(R"("undos": 8, "redos": 0)"));
  EXPECT_THAT(httplib::Client(url).Get("/worlds/0/branch")->get_header_value("Content-Disposition"),
              HasSubstr("filename=rewind-lab-branch.rwd;"));
}

TEST_F(Serve, TheBranchGoesBackToTheFirstTickAndTheRecordingToTheWindow) {
  EXPECT_THAT(get("/worlds/0/branch"), testing::StartsWith("409"));
  post("/worlds/0/advance", R"({"ticks": 100})");
  post("/worlds/0/rewind", R"({"tick": 70})");
  EXPECT_THAT(post("/worlds/0/confirm", R"({"script": 0})"), testing::StartsWith("400"));
  EXPECT_THAT(post("/worlds/0/confirm", R"({"script": false})"), HasSubstr(R"("script": "off")"));
  post("/worlds/0/advance", R"({"ticks": 230})");
  for (const std::string route : {"recording", "branch"})
    scratch.write(route + ".rwd", get("/worlds/0/" + route).substr(4));
  EXPECT_EQ(ok("diff branch.rwd recording.rwd")["first_tick"], "100");
  EXPECT_EQ(ok("replay branch.rwd")["ticks"], "300");
  ok("record " + lab + " --ticks 300 -o scripted.rwd");
  EXPECT_EQ(cli("diff branch.rwd scripted.rwd")["input_tick"], "70");

  post("/worlds/0/commands", R"({"do": "switch_preset", "preset": "bridge"})");
  post("/worlds/0/advance", R"({"ticks": 60})");
  scratch.write("switched.rwd", get("/worlds/0/branch").substr(4));
  EXPECT_EQ(ok("replay switched.rwd")["ticks"], "360");
}

TEST_F(Serve, TheDrawBufferHasTheSimulationsBits) {
  post("/worlds/0/advance", R"({"ticks": 77})");
  const std::string bytes = get("/worlds/0/snapshots/77/instances").substr(4);
  const Simulation simulation = simulate(rewind_lab(), 77);
  ASSERT_EQ(bytes.size(), 48 * simulation.world().poses().size());
  for (std::size_t offset = 0; const Pose& pose : simulation.world().poses()) {
    const auto [cos, sin] = pose.rotation;
    const std::array<float, 8> expected{cos, -sin, 0, pose.position.x,
                                        sin, cos,  0, pose.position.y};
    EXPECT_TRUE(std::ranges::equal(
        bytes_of(expected),
        std::as_bytes(std::span(bytes)).subspan(std::exchange(offset, offset + 48), 32)));
  }
}

TEST_F(Serve, EachMistakeHasItsStatus) {
  for (const std::string& path : Words{"/worlds/2", "/worlds/-1", "/worlds/0/snapshots/1",
                                       "/etc/passwd", "/worlds/0/recording/x"}) {
    EXPECT_THAT(get(path), HasSubstr(R"(404 {"reason")")) << path;
  }
  for (const std::string& body :
       Words{"{", "[]", R"({"ticks": 0})", R"({"ticks": 1.5})", R"({"tick": 1})"}) {
    EXPECT_THAT(post("/worlds/0/advance", body), testing::StartsWith("400")) << body;
  }
  EXPECT_THAT(post("/worlds/0/confirm"), testing::StartsWith("409"));
  EXPECT_THAT(post("/worlds/0/advance", R"({"ticks": 10001})"), testing::StartsWith("413"));
  httplib::Client zipping(url);
  zipping.set_compress(true);
  EXPECT_THAT(
      text_of(zipping.Post("/worlds/0/advance", std::string(70000, ' '), "application/json")),
      testing::StartsWith("413"));
  EXPECT_THAT(get("/worlds", {{"Host", "rewind.example"}}), testing::StartsWith("403"));
  EXPECT_THAT(get("/worlds", {{"Origin", "http://rewind.example"}}), testing::StartsWith("403"));
  EXPECT_THAT(get("/worlds/0", {{"Origin", url}}), HasSubstr(R"("tick": 0)"));
  EXPECT_THAT(cli("serve bridge --port " + url.substr(url.rfind(':') + 1)), FailsWith(2, "io"));
}

TEST_F(Serve, AnswersOnlyTheUserWhoStartedIt) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can become another user";
  scratch.write("get",
                "exec 3<>/dev/tcp/127.0.0.1/$1; printf 'GET /worlds HTTP/1.1\\r\\nHost: "
                "127.0.0.1:%s\\r\\n\\r\\n' $1 >&3; cat <&3");
  const std::string get = "bash -s " + url.substr(url.rfind(':') + 1) + " <get";
  EXPECT_THAT(shell(get).out, testing::StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(shell("setpriv --reuid 65534 " + get).out,
              testing::AllOf(testing::StartsWith("HTTP/1.1 403"),
                             HasSubstr("only the user who started it")));
}

TEST_F(Serve, ANonFiniteWorldCanBeRewoundOutOf) {
  EXPECT_THAT(post("/worlds/1/advance", R"({"ticks": 50})"),
              HasSubstr(R"(409 {"reason": "non_finite")"));
  EXPECT_THAT(get("/worlds/1/snapshots/20"), testing::StartsWith("200"));
  post("/worlds/1/rewind", R"({"tick": 10})");
  post("/worlds/1/commands", R"({"do": "destroy", "body": "anvil", "fork": true})");
  EXPECT_THAT(post("/worlds/1/advance", R"({"ticks": 50})"),
              HasSubstr(R"("fault": "none", "can_confirm": false, "tick": 60)"));
}

TEST_F(Serve, SixteenReadersSeeWholeTicksWhileTheWorldRuns) {
  constexpr Tick ticks = 150;
  std::vector<std::vector<Pose>> truth;
  const Scenario scenario = rewind_lab();
  for (Simulation simulation = simulate(scenario, 0); std::ssize(truth) <= ticks;
       continue_to(simulation, scenario, simulation.tick() + 1)) {
    truth.emplace_back(simulation.world().poses().begin(), simulation.world().poses().end());
  }
  std::vector<std::jthread> readers(16);
  for (std::jthread& reader : readers) {
    reader = std::jthread([&] {
      for (Tick tick = 0, reads = 0; tick < ticks && reads < 2000; ++reads) {
        tick = must(must(parse_json(get("/worlds/0").substr(4), ""))->at("tick").integer(0, ticks));
        const Document snapshot =
            must(parse_json(get(fmt::format("/worlds/0/snapshots/{}", tick)).substr(4), ""));
        ASSERT_EQ(field_of<std::string>(*snapshot, "digest"), hex_text(digest_of(truth[tick])));
        for (const Pose& pose : truth[tick])
          ASSERT_EQ(field_of<float>(snapshot->at("bodies").children.at(pose.id), "angle"),
                    pose.angle);
      }
    });
  }
  for (Tick tick = 0; tick < ticks; tick += 10) post("/worlds/0/advance", R"({"ticks": 10})");
}

TEST_F(Serve, ReadersOfTicksFarApartDoNotDisturbEachOther) {
  post("/worlds/0/advance", R"({"ticks": 200})");
  std::vector<std::jthread> readers;
  readers.reserve(4);
  for (const Tick tick : {1, 51, 101, 151}) {
    readers.emplace_back([this, tick, digest = hex_text(simulate(rewind_lab(), tick).digest())] {
      for (int reads = 0; reads < 200; ++reads)
        ASSERT_THAT(get(fmt::format("/worlds/0/snapshots/{}", tick)), HasSubstr(digest));
    });
  }
}

}  // namespace
}  // namespace rwd::test
