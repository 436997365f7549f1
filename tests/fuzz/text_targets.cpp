// The targets for text that people and other programs write.

#include <sstream>

#include "base/fail.h"
#include "base/text.h"
#include "check/diff/diff.h"
#include "file/file.h"
#include "file/output_file.h"
#include "log/log_run.h"
#include "scenario/document/text_file.h"
#include "scenario/dump/dump.h"
#include "scenario/forms.h"
#include "scenario/toml/read_toml.h"

#include "console/console.h"
#include "embedded/presets.h"
#include "fuzz/samples.h"

namespace rwd::fuzz {
namespace {

constexpr std::string_view level_name = "level.json";

Result<Seeds> scenario_seeds(const std::string& /*folder*/) {
  Seeds seeds{buffer_of(busy_scenario), buffer_of(fmt::format("scene = '{}'", level_name))};
  for (const std::string_view preset : embedded::presets::contents)
    seeds.push_back(buffer_of(preset));
  for (const char* name : {"crates", "rewind-lab"}) {
    RWD_LET(text, read_text(fmt::format("{}/scenarios/{}.toml", RWD_SOURCE_DIR, name)));
    seeds.push_back(buffer_of(text));
  }
  return seeds;
}

/// `scene` is the one key that names a file, and it may name only the level that this writes.
Result<> provide_level(const std::string& text, const std::string& folder) {
  RWD_LET(document, parse_toml(text, "input"));
  std::string named;
  if (document->find("scene") == nullptr) return {};
  RWD_TRY(document->read_member("scene", named));
  if (named != level_name) return fail(Reason::Refused, "the scenario names another file");
  return write_text(folder + '/' + named, sample_level);
}

Result<> run_scenario_text(Bytes input, const std::string& folder) {
  const std::string text = text_of(input);
  RWD_TRY(provide_level(text, folder));
  RWD_LET(scenario, read_toml(text, folder + "/input.toml"));
  return play(scenario);
}

Result<Seeds> rube_seeds(const std::string& /*folder*/) {
  return Seeds{
      buffer_of(sample_level),
      buffer_of(R"(var a = {"body": [{"type": 2, "fixture": [{"circle": {"radius": 1}}]}]};)")};
}

Result<> run_rube(Bytes input, const std::string& /*folder*/) {
  RWD_LET(scenario, read_in_its_form(text_of(input), "input", Forms::Level));
  return play(scenario);
}

Result<Seeds> dump_seeds(const std::string& /*folder*/) {
  return Seeds{buffer_of(sample_dump_2_4), buffer_of(sample_dump_2_3)};
}

Result<> run_dump(Bytes input, const std::string& /*folder*/) {
  RWD_LET(scenario, read_dump(text_of(input), "input"));
  return play(scenario);
}

Result<Seeds> log_seeds(const std::string& /*folder*/) {
  using namespace std::string_view_literals;
  return Seeds{
      buffer_of("0 00000000000000ab\n1 0123456789abcdef\n"),
      buffer_of(
          "\xef\xbb\xbftick,digest\r\n\"7.0\",0xAB\r\n\r\n9,cd\r\n\f# A comment\n7;ab\n9;cd\n"),
      buffer_of("\xff\xfe\x31\0\t\0\x61\0\n\0"sv),
      buffer_of("step,id,x\n1,2,0.5\n1,3,-0\n2,2,1\n1,2,0.1\n"),
      buffer_of("[{\"frame\":1,\"crc\":\"a\",\"x\":2}]\f\x1b[1mframe 1 hash=a x=2\n"),
      buffer_of(R"({"v":1,"run":[{"tick":1,"p":[1,{"q":"}"}]},{"tick":2}],"end":[]})"),
      buffer_of(",x,note\n0,1.5,\"a\n\"\"b\"\n1,2,#c\n"),
      buffer_of("Tick 1\n  Crate\n    x: 1\nTick 2\n  Crate\n    x: 2\n"),
      buffer_of("[f=1] at 2,5\n\f[f=1] at 2.5\n\f[f={tick}] {} {x}")};
}

/// Form feeds part the input into a log, another to compare it with, and patterns.
Result<> run_logs(Bytes input, const std::string& /*folder*/) {
  const std::string text = text_of(input);
  std::vector<std::string_view> parts = split(text, '\f');
  parts.resize(std::max<std::size_t>(parts.size(), 2), text);
  DiffOptions options;
  if (parts.size() > 2) options.logs.patterns.assign(parts.begin() + 2, parts.end());
  options.logs.rollback = text.size() % 2 == 0;
  RWD_LET(a, LogRun::open(std::as_bytes(std::span(parts[0])), "a", options.logs));
  RWD_LET(b, LogRun::open(std::as_bytes(std::span(parts[1])), "b", options.logs));
  const std::optional<Error> failure = diff(*a, *b, options).failure;
  return failure ? *failure : Result<>();
}

Result<Seeds> console_seeds(const std::string& /*folder*/) {
  return Seeds{
      buffer_of("advance 9\nbegin\npreview 3\nexpect preview_tick=6\npick 0 1\nconfirm\nadvance"),
      buffer_of("fling \"crate\" 1 2\nspawn_ball 0 3 0.3\nfreeze 1\nadvance 2\nunfreeze 1\nstatus"),
      buffer_of("suspend\nswitch_preset machines\nstep\nresume\nbegin\ncancel\ncorrect # why"),
      buffer_of("help\nquit")};
}

/// A mistake does not end it, as at a terminal. The answer is the last mistake.
Result<> run_console(Bytes input, const std::string& folder) {
  const std::string path = folder + "/console.toml";
  RWD_LET(file, File::create(path));
  RWD_TRY(file.write(std::as_bytes(std::span(busy_scenario))));
  RWD_LET(timeline, Timeline::Impl::open(path, {.capacity = 8, .keyframe_interval = 3}));
  RWD_TRY(timeline->start());
  int budget = 48;
  const auto spend = [&](std::int64_t /*done*/, std::int64_t /*total*/) {
    return --budget > 0 ? Result<>() : fail(Reason::Interrupted, "the input has had its time");
  };
  const auto refuse = [](const std::string& /*path*/) -> Result<> {
    return fail(Reason::Refused, "an input may not write files");
  };
  Console console(*timeline, refuse, spend);
  Result<> outcome;
  std::istringstream lines(text_of(input));
  for (std::string line; std::getline(lines, line) && spend(0, 0);) {
    if (const auto answer = console.run(line); !answer) outcome = answer.error();
  }
  return outcome;
}

}  // namespace

const Target scenario_target{"scenario", scenario_seeds, run_scenario_text};
const Target rube_target{"rube", rube_seeds, run_rube};
const Target dump_target{"dump", dump_seeds, run_dump};
const Target log_target{"log", log_seeds, run_logs};
const Target console_target{"console", console_seeds, run_console};

}  // namespace rwd::fuzz
