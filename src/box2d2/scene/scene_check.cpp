#include "box2d2/scene/scene_check.h"

#include "base/limits.h"
#include "box2d2/scene/field_check.h"

namespace rwd {
namespace {

constexpr float lowest_hz = 0.1F;
constexpr float highest_hz = 100'000;
constexpr float smallest_ball = 0.001F;
constexpr float largest_ball = 10'000;

std::optional<Flaw> find_range_flaw(std::string_view key, std::int64_t value, std::int64_t least,
                                    std::int64_t limit) {
  if (value >= least && value <= limit) return std::nullopt;
  Flaw flaw = flaw_in(key, "{} is {}. Use {} to {}.", key, value, least, limit);
  if (value > limit) flaw.reason = Reason::Limit;
  return flaw;
}

std::optional<Flaw> find_size_flaw(const Scene& scene) {
  std::size_t fixtures = 0;
  std::size_t vertices = 0;
  for (const SceneBody& body : scene.bodies) {
    fixtures += body.fixtures.size();
    for (const SceneFixture& fixture : body.fixtures) vertices += fixture.vertices.size();
  }
  struct Count {
    std::string_view noun;
    std::size_t count, limit;
  };
  for (const auto& [noun, count, limit] : {Count{"bodies", scene.bodies.size(), limits::bodies},
                                           Count{"fixtures", fixtures, limits::fixtures},
                                           Count{"vertices", vertices, limits::vertices},
                                           Count{"joints", scene.joints.size(), limits::joints}}) {
    if (count <= limit) continue;
    return Flaw{.message = fmt::format("the scene has {} {}; the limit is {}. Make it smaller.",
                                       count, noun, limit),
                .reason = Reason::Limit};
  }
  if (scene.bodies.size() <= scene.settings.body_cap) return std::nullopt;
  Flaw flaw =
      flaw_in("body_cap", "the scene has {} bodies, but body_cap is {}. Raise it in [world].",
              scene.bodies.size(), scene.settings.body_cap);
  flaw.reason = Reason::Limit;
  return flaw;
}

}  // namespace

std::optional<Flaw> find_flaw(const Settings& settings) {
  if (auto flaw = find_field_flaw(settings)) return flaw;
  if (settings.hz < lowest_hz || settings.hz > highest_hz) {
    return flaw_in("hz", "hz is {}. Use {} to {} ticks a second.", settings.hz, lowest_hz,
                   highest_hz);
  }
  for (const auto& flaw :
       {find_range_flaw("sub_steps", settings.sub_steps, 1, limits::sub_steps),
        find_range_flaw("velocity_iterations", settings.velocity_iterations, 1, limits::iterations),
        find_range_flaw("position_iterations", settings.position_iterations, 0, limits::iterations),
        find_range_flaw("body_cap", settings.body_cap, 1, limits::bodies)}) {
    if (flaw) return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> find_flaw(const Scene& scene) {
  if (auto flaw = find_flaw(scene.settings)) return flaw;
  if (auto flaw = find_size_flaw(scene)) return flaw;
  for (std::size_t id = 0; id < scene.bodies.size(); ++id) {
    if (auto flaw = find_body_flaw(scene, id)) return flaw;
  }
  for (std::size_t id = 0; id < scene.joints.size(); ++id) {
    if (auto flaw = find_joint_flaw(scene, id)) return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> find_flaw(const Command& command) {
  if (auto flaw = find_field_flaw(command)) return flaw;
  if (command.kind == CommandKind::SpawnBall &&
      (command.scalar < smallest_ball || command.scalar > largest_ball)) {
    return flaw_in("scalar", "radius is {}. Use {} to {}.", command.scalar, smallest_ball,
                   largest_ball);
  }
  return std::nullopt;
}

}  // namespace rwd
