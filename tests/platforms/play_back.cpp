// Steps through a recording with rwd::Playback, seeks back, and prints where it has been.

#include <iostream>

#include <box2d/box2d.h>

#include "rwd/playback.h"

namespace {

rwd::Result<> play(const char* path) {
  rwd::Result<rwd::Playback> playback = rwd::Playback::open(path);
  if (!playback) return playback.error();
  while (playback->tick() < playback->last_tick()) {
    if (rwd::Result<> stepped = playback->step(); !stepped) return stepped;
  }
  if (rwd::Result<> sought = playback->seek(playback->last_tick() / 3); !sought) return sought;
  std::cout << "tick " << playback->tick() << " of " << playback->last_tick() << ", with "
            << playback->world().GetBodyCount() << " bodies";
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const rwd::Result<> played =
      argc == 2 ? play(argv[1]) : rwd::Error{rwd::Reason::Usage, "usage: play-back RUN.rwd"};
  if (!played) std::cerr << played.error().message << '\n';
  return played ? 0 : 1;
}
