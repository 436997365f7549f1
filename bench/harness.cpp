#include "harness.h"

#include <algorithm>
#include <cmath>

#include "check/process/temporary_folder.h"
#include "file/file.h"
#include "file/output_file.h"

namespace rwd::bench {
namespace {

constexpr Tick impulse_interval = 30;

Command impulse_at(Tick tick, std::size_t boxes) {
  const auto turn = static_cast<std::size_t>(tick / impulse_interval);
  return {.kind = CommandKind::Fling,
          .target = static_cast<std::uint32_t>(1 + turn * 7 % boxes),
          .vector = {turn % 2 == 0 ? 2.0F : -2.0F, 2}};
}

}  // namespace

Scenario pyramid(std::int64_t boxes, Tick ticks) {
  const auto box = [](Vec2 half) {
    return SceneFixture{{.half_extents = half, .friction = 0.6F, .shape = ShapeKind::Box}};
  };
  Scenario scenario;
  scenario.name = "pyramid";
  scenario.ticks = ticks;
  scenario.scene.settings.sleeping = false;
  scenario.scene.bodies = {
      {.def = {.position = {0, -0.5F}, .type = BodyType::Static}, .fixtures = {box({500, 0.5F})}}};
  const int rows = static_cast<int>(std::sqrt(2.0 * static_cast<double>(boxes)));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < rows - row; ++column) {
      const Vec2 position{static_cast<float>(2 * column + row - rows) * 0.5F,
                          static_cast<float>(row) + 0.5F};
      scenario.scene.bodies.push_back(
          {.def = {.position = position}, .fixtures = {box({0.5F, 0.5F})}});
    }
  }
  for (Tick tick = 0; tick < ticks; tick += impulse_interval) {
    scenario.inputs.push_back({tick, impulse_at(tick, scenario.scene.bodies.size() - 1)});
  }
  return scenario;
}

BareLoop::BareLoop(const Scenario& scenario) {
  world.SetAllowSleeping(scenario.scene.settings.sleeping);
  for (const SceneBody& from : scenario.scene.bodies) {
    b2BodyDef def;
    def.type = static_cast<b2BodyType>(from.def.type);
    def.position = {from.def.position.x, from.def.position.y};
    const FixtureDef& fixture = from.fixtures[0].def;
    b2PolygonShape shape;
    shape.SetAsBox(fixture.half_extents.x, fixture.half_extents.y);
    bodies_.push_back(world.CreateBody(&def));
    bodies_.back()->CreateFixture(&shape, fixture.density)->SetFriction(fixture.friction);
  }
}

void BareLoop::push(Tick tick) {
  if (tick % impulse_interval != 0) return;
  const Command command = impulse_at(tick, bodies_.size() - 1);
  bodies_[command.target]->ApplyLinearImpulseToCenter({command.vector.x, command.vector.y}, true);
}

void BareLoop::step(Tick tick) {
  push(tick);
  world.Step(1.0F / 60, 8, 3);
}

void run_bare(const Scenario& scenario) {
  BareLoop loop(scenario);
  for (Tick tick = 0; tick < scenario.ticks; ++tick) loop.step(tick);
}

std::string scratch_path(const std::string& name) {
  static const TemporaryFolder folder = must(TemporaryFolder::create());
  return folder.path() + '/' + name;
}

std::string pyramid_file(std::int64_t boxes, Tick ticks) {
  std::string path = scratch_path("pyramid.toml");
  must(write_text(path, must(to_toml(pyramid(boxes, ticks)))));
  return path;
}

void each_size(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(36)->Arg(210)->Arg(1035);
}

void three_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Apply(each_size)->Iterations(9)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void three_sizes_briefly(benchmark::internal::Benchmark* benchmark) {
  benchmark->Apply(each_size)->Iterations(21)->UseManualTime()->Unit(benchmark::kMillisecond);
}

Tick ticks_for(std::int64_t boxes) { return boxes < 100 ? 3000 : boxes < 1000 ? 600 : 150; }

}  // namespace rwd::bench
