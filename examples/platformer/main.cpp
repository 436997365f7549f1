// A headless game, and the ways to use Rewind on it.

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <rwd/rwd.h>

#include "game.h"
#include "rewind.h"

namespace platformer {
namespace {

constexpr std::string_view usage = R"(usage: platformer [OPTION...]
With no option it only plays, stepping the world itself, as `rewind-cli record --` expects.
  --ticks N      Play up to tick N (default 600)
  --uneven       Vary the time step
  --desync       Plant a bug: leave the gun's heat out of saved games
  --from T       Play up to tick T before any of the following
  --reload       Save the game to bytes, and go on in a new game that loads them
  --record FILE  Record with rwd::Recorder, or
  --sync-test    roll back and compare on every tick with rwd::Rollback, or
  --rewind       scrub back and forward every five seconds
  --flight FILE  The same, with a flight recorder of the last five seconds
  --crash T      With either of those two, abort at tick T
)";

struct Options {
  Rules rules;
  rwd::Tick from = 0;
  rwd::Tick ticks = 600;
  std::string recording;
  bool reload = false;
  bool sync_test = false;
  bool rewinds = false;
  std::string flight_path;
  rwd::Tick crash_tick = -1;
};

bool read_tick(std::string_view text, rwd::Tick& tick) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), tick);
  return error == std::errc() && end == text.end() && tick >= 0;
}

std::optional<Options> read_options(std::span<char*> words) {
  Options options;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto value = [&] { return std::string_view(++i < words.size() ? words[i] : ""); };
    if (word == "--uneven") {
      options.rules.uneven = true;
    } else if (word == "--desync") {
      options.rules.desync = true;
    } else if (word == "--reload") {
      options.reload = true;
    } else if (word == "--sync-test") {
      options.sync_test = true;
    } else if (word == "--record") {
      options.recording = value();
      if (options.recording.empty()) return {};
    } else if (word == "--rewind") {
      options.rewinds = true;
    } else if (word == "--flight") {
      options.rewinds = true;
      options.flight_path = value();
      if (options.flight_path.empty()) return {};
    } else if (word == "--crash") {
      if (!read_tick(value(), options.crash_tick)) return {};
    } else if (word == "--from" || word == "--ticks") {
      if (!read_tick(value(), word == "--from" ? options.from : options.ticks)) return {};
    } else {
      return {};
    }
  }
  const std::array modes{options.sync_test, options.rewinds, !options.recording.empty()};
  if (options.from > options.ticks || std::ranges::count(modes, true) > 1 ||
      (options.crash_tick >= 0 && !options.rewinds))
    return {};
  return options;
}

void play(Game& game, rwd::Tick from, rwd::Tick to) {
  for (rwd::Tick tick = from; tick < to; ++tick) game.update(tick);
}

/// As a peer does that joins late: all that it gets is bytes.
rwd::Result<> reload(std::unique_ptr<Game>& game, Rules rules) {
  std::vector<std::byte> blob;
  game->save(blob);
  const auto bytes = rwd::capture(game->world(), blob).to_bytes();
  if (!bytes) return bytes.error();

  game = std::make_unique<Game>(rules);
  const auto snapshot = rwd::Snapshot::from_bytes(*bytes);
  const auto changes = rwd::restore(game->world(), snapshot);
  if (!changes) return changes.error();
  game->load(snapshot.blob(), *changes);
  return {};
}

rwd::Result<> record(Game& game, const Options& options) {
  rwd::Recorder recorder(game.world(), options.recording,
                         {.name = "platformer", .name_body = name_of});
  game.step_with(&recorder);
  play(game, options.from, options.ticks);
  game.step_with(nullptr);
  return recorder.close();
}

rwd::Result<> sync_test(Game& game, const Options& options) {
  constexpr rwd::Tick window_ticks = 8;
  rwd::Rollback rollback(game.world(), game,
                         {.window_ticks = window_ticks, .first_tick = options.from});
  while (rollback.tick() < options.ticks) {
    if (auto advanced = rollback.advance(); !advanced) return advanced;
    if (auto tested = rollback.sync_test(window_ticks); !tested) return tested;
  }
  return {};
}

rwd::Result<> finish(std::unique_ptr<Game>& game, const Options& options) {
  if (options.reload) {
    if (auto reloaded = reload(game, options.rules); !reloaded) return reloaded;
  }
  if (options.sync_test) return sync_test(*game, options);
  if (options.rewinds)
    return play_with_rewinds(
        *game, {options.from, options.ticks, options.flight_path, options.crash_tick});
  if (!options.recording.empty()) return record(*game, options);
  play(*game, options.from, options.ticks);
  return {};
}

void print_failure(const rwd::Error& error) {
  std::cerr << error.message << '\n';
  std::cout << "PLATFORMER_FAIL reason=" << rwd::name_of(error.reason);
  for (const rwd::Fact& fact : error.facts) std::cout << ' ' << fact.key << '=' << fact.value;
  std::cout << '\n';
}

}  // namespace
}  // namespace platformer

int main(int argc, char** argv) {
  using namespace platformer;
  const std::optional<Options> options = read_options({argv, argv + argc});
  if (!options) {
    std::cerr << usage;
    return 2;
  }
  auto game = std::make_unique<Game>(options->rules);
  play(*game, 0, options->from);
  if (const rwd::Result<> finished = finish(game, *options); !finished) {
    print_failure(finished.error());
    return 1;
  }
  std::cout << "PLATFORMER_PASS " << game->summary() << '\n';
}
