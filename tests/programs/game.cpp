// A program that knows nothing of Rewind. Its argument names the way in which it misbehaves.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <box2d/box2d.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

void play(int steps, void (*then)() = [] {}) {
  b2World world({0, -10});
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  b2Body* ball = world.CreateBody(&def);
  ball->CreateFixture(&circle, 1);
  for (int step = 0; step < steps; ++step) {
    if (step == 40 && std::getenv("EXPLODE") != nullptr) ball->SetGravityScale(b2_maxFloat);
    if (std::getenv("CLOSE_ALL") != nullptr) closefrom(3);
    if (std::getenv("SLOW") != nullptr) usleep(5000);
    world.Step(1.0F / 60, 8, 3);
  }
  std::printf("y=%a\n", ball->GetPosition().y);
  std::fflush(stdout);
  then();
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view how = argc > 1 ? argv[1] : "";
  if (how == "killed") play(73, [] { std::raise(SIGKILL); });
  if (how == "waits") play(73, [] { pause(); });
  if (how == "forks") {
    play(73, [] {
      if (fork() == 0) std::exit(0);
      wait(nullptr);
    });
  }
  play(how == "forever" ? 1 << 30 : 60);
  return how == "fails" ? 7 : 0;
}
