// Plays the busy scene to its end, and prints its checksum.
//
//   busy-game play
//   busy-game record RECORDING SNAPSHOT   also saves the snapshot halfway
//   busy-game slip RECORDING              records, with one edit more after halfway
//   busy-game resume SNAPSHOT             plays on from there

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <optional>

#include <rwd/record.h>

#include "busy_scene.h"

namespace {

constexpr int halfway = busy::ticks / 2;

template <class T>
const rwd::Result<T>& checked(const rwd::Result<T>& result) {
  if (result) return result;  // NOLINT(bugprone-return-const-ref-from-parameter)
  std::fprintf(stderr, "%s\n", result.error().message.c_str());
  std::exit(1);
}

void save(b2World& world, const std::string& path) {
  const std::vector<std::byte> bytes = *checked(rwd::capture(world).to_bytes());
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void load(b2World& world, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  checked(rwd::restore(world, rwd::Snapshot::from_bytes(std::as_bytes(std::span(bytes)))));
}

b2Body& newest_dynamic_body(b2World& world) {
  b2Body* body = world.GetBodyList();
  while (body->GetType() != b2_dynamicBody || !body->IsEnabled()) body = body->GetNext();
  return *body;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool resumes = arguments.at(0) == "resume";
  static b2World world({0, 0});  // It is larger than the stack on the web.
  resumes ? load(world, arguments.at(1)) : busy::build(world);
  std::optional<rwd::Recorder> recorder;
  const bool slips = arguments[0] == "slip";
  if (arguments[0] == "record" || slips) recorder.emplace(world, arguments.at(1));

  for (int tick = resumes ? halfway : 0; tick < busy::ticks; ++tick) {
    if (recorder && !slips && tick == halfway) save(world, arguments.at(2));
    if (slips && tick == halfway + 17) newest_dynamic_body(world).SetAngularVelocity(3);
    busy::edit(world, tick);
    recorder ? recorder->step(busy::time_step, 8, 3) : world.Step(busy::time_step, 8, 3);
  }
  if (recorder) checked(recorder->close());
  std::printf("%016" PRIx64, busy::checksum(world));
}
