// A two-player game with rollback netcode, on a simulated network. docs/netcode.md explains it.
//
//   netplay [--seed N] [--desync]      plays a match, and records host.rwd, guest.rwd, watcher.rwd
//   netplay --rerun FILE [--from TICK] runs the game's code again on a recording's buttons

#include <charconv>
#include <cstring>
#include <iostream>

#include <rwd/rwd.h>

#include "match.h"

namespace {

using namespace netplay;

int report(const rwd::Error& error) {
  std::cerr << error.message << '\n';
  std::cout << "NETPLAY_FAIL reason=" << rwd::name_of(error.reason) << '\n';
  return error.reason == rwd::Reason::Diverged ? 1 : 2;
}

int play(std::uint32_t seed, bool with_bug) {
  constexpr rwd::Tick ticks = 600;
  Match match;
  match.guest.arena.has_bug = with_bug;
  match.host.record_to("host.rwd");
  match.guest.record_to("guest.rwd");
  match.watcher.record_to("watcher.rwd");
  if (const rwd::Result<> played = match.play(seed, ticks); !played) return report(played.error());
  for (Peer* peer : {&match.host, &match.guest, &match.watcher}) {
    if (const rwd::Result<> closed = peer->finish_recording(); !closed)
      return report(closed.error());
  }
  if (const std::optional<rwd::Tick> tick = match.host.desync) {
    return report({rwd::Reason::Diverged, "The checksums differ at tick " + std::to_string(*tick) +
                                              ". Run: rewind-cli diff host.rwd guest.rwd"});
  }
  std::cout << "NETPLAY_PASS ticks=" << ticks
            << " rollbacks=" << match.host.rollbacks + match.guest.rollbacks
            << " joined_at=" << match.watcher.joined_at.value_or(0)
            << " sounds=" << match.host.sounds.size() << '\n';
  return 0;
}

/// Set a breakpoint in the loop to debug the game at any tick of a match that is long over.
int rerun(const std::string& path, std::optional<rwd::Tick> from) {
  rwd::Result<rwd::Playback> playback = rwd::Playback::open(path);
  if (!playback) return report(playback.error());
  if (const auto sought = playback->seek(from.value_or(playback->first_tick())); !sought)
    return report(sought.error());
  const rwd::Snapshot start = playback->snapshot();
  if (start.blob().empty()) return report({rwd::Reason::BadInput, path + " has no blobs."});
  Arena arena;
  if (const auto restored = rwd::restore(arena.world, start); !restored)
    return report(restored.error());
  arena.load(start.blob());

  while (playback->tick() < playback->last_tick()) {
    std::array<Buttons, 2> buttons;
    if (playback->attachment().size() != sizeof buttons)
      return report({rwd::Reason::BadInput, path + " does not hold this game's buttons."});
    std::memcpy(static_cast<void*>(buttons.data()), playback->attachment().data(), sizeof buttons);
    arena.update(buttons, [&] { arena.world.Step(time_step, 8, 3); });
    if (const rwd::Result<> stepped = playback->step(); !stepped) return report(stepped.error());

    std::vector<std::byte> blob;
    arena.save(blob);
    if (const auto same = rwd::compare(rwd::capture(arena.world, blob), playback->snapshot());
        !same) {
      std::cerr << "Tick " << playback->tick() << ": ";
      return report(same.error());
    }
  }
  std::cout << "NETPLAY_PASS last_tick=" << playback->tick() << '\n';
  return 0;
}

template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

int main(int argc, char** argv) {
  std::uint32_t seed = 1;
  bool with_bug = false;
  std::string path;
  std::optional<rwd::Tick> from;
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i];
    const std::string_view value = word != "--desync" && i + 1 < argc ? argv[++i] : "";
    if (word == "--desync") {
      with_bug = true;
    } else if (word == "--rerun" && !value.empty()) {
      path = value;
    } else if (!(word == "--seed" && parse(value, seed)) &&
               !(word == "--from" && parse(value, from.emplace()))) {
      return report({rwd::Reason::Usage,
                     "Usage: netplay [--seed N] [--desync], or --rerun FILE [--from TICK]"});
    }
  }
  return path.empty() ? play(seed, with_bug) : rerun(path, from);
}
