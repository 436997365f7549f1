#include "check/scenario_run/expectations.h"

#include <cmath>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/text.h"

namespace rwd {
namespace {

struct Miss {
  std::string_view field;
  std::string wanted;
  std::string actual;
  bool has_margin = false;  ///< `within` applies.
};

/// With no spaces, so that a result line needs no quotes.
std::string compact(float number) { return float_text(number); }
std::string compact(Vec2 point) {
  return fmt::format("[{},{}]", compact(point.x), compact(point.y));
}

double separation(float a, float b) { return std::abs(double{a} - b); }
double separation(Vec2 a, Vec2 b) { return std::hypot(double{a.x} - b.x, double{a.y} - b.y); }

template <class T>
std::optional<Miss> miss_of(std::string_view field, const std::optional<T>& wanted, T actual,
                            float within) {
  if (!wanted || separation(*wanted, actual) <= within) return std::nullopt;
  return Miss{field, compact(*wanted), compact(actual), true};
}

std::string body_label(const Scene& scene, Id body) {
  return body < scene.bodies.size() && !scene.bodies[body].name.empty() ? scene.bodies[body].name
                                                                        : std::to_string(body);
}

std::optional<Miss> find_miss(const Expectation& wanted, const Pose& pose, const Scenario& scenario,
                              const Simulation& simulation) {
  const Vec2 at = pose.position;
  if (const auto& area = wanted.inside; area && (at.x < area->lower.x || at.x > area->upper.x ||
                                                 at.y < area->lower.y || at.y > area->upper.y))
    return Miss{"inside", fmt::format("[{},{}]", compact(area->lower), compact(area->upper)),
                compact(at)};
  if (auto miss = miss_of("position", wanted.position, at, wanted.within)) return miss;
  if (auto miss = miss_of("angle", wanted.angle, pose.angle, wanted.within)) return miss;
  if (auto miss =
          miss_of("linear_velocity", wanted.linear_velocity, pose.linear_velocity, wanted.within))
    return miss;
  if (auto miss = miss_of("angular_velocity", wanted.angular_velocity, pose.angular_velocity,
                          wanted.within))
    return miss;
  if (wanted.touching && wanted.touching != pose.id) {
    const std::vector<Id> others = simulation.world().bodies_touching(pose.id);
    if (std::ranges::count(others, *wanted.touching) == 0) {
      const Scene& scene = scene_at(scenario, simulation.tick());
      std::vector<std::string> labels(others.size());
      std::ranges::transform(others, labels.begin(),
                             [&](Id other) { return body_label(scene, other); });
      return Miss{"touching", body_label(scene, *wanted.touching),
                  others.empty() ? "nothing" : fmt::to_string(fmt::join(labels, ","))};
    }
  }
  if (wanted.awake && wanted.awake != pose.awake)
    return Miss{"awake", fmt::to_string(*wanted.awake), fmt::to_string(pose.awake)};
  return std::nullopt;
}

Error unmet(const Expectation& expectation, Id body, const Miss& miss, const Scenario& scenario,
            Tick tick) {
  const Scene& scene = scene_at(scenario, tick);
  const std::string name = body < scene.bodies.size() ? scene.bodies[body].name : "";
  Error error =
      fail(Reason::Unmet, "{}:{}: at tick {}, body {}{} does not meet {} = {}{}: it has {}.",
           expectation.path, expectation.line, tick, body, name.empty() ? "" : ' ' + quote(name),
           miss.field, miss.wanted, miss.has_margin ? " within " + compact(expectation.within) : "",
           miss.actual);
  error.facts = {{"tick", tick},
                 {"body", body},
                 {"field", miss.field},
                 {"wanted", miss.wanted},
                 {"actual", miss.actual}};
  if (miss.has_margin) error.facts.emplace_back("within", expectation.within);
  if (!name.empty()) error.facts.emplace_back("body_name", name);
  error.facts.emplace_back("line", expectation.line);
  return error;
}

}  // namespace

Result<> check_expectations(const Scenario& scenario, const Simulation& simulation) {
  const Tick tick = simulation.tick();
  for (const Expectation& expectation : scenario.expectations) {
    if (tick < expectation.from || tick > expectation.until) continue;
    std::span<const Pose> poses = simulation.world().poses();
    if (expectation.body) {
      const Pose* pose = find_id(poses, *expectation.body);
      const bool exists = pose != nullptr;
      if (exists != expectation.exists.value_or(true))
        return unmet(expectation, *expectation.body,
                     {"exists", fmt::to_string(!exists), fmt::to_string(exists)}, scenario, tick);
      poses = {pose, exists ? 1U : 0U};
    }
    for (const Pose& pose : poses) {
      if (!expectation.body && simulation.world().is_static(pose.id)) continue;
      if (const std::optional<Miss> miss = find_miss(expectation, pose, scenario, simulation))
        return unmet(expectation, pose.id, *miss, scenario, tick);
    }
  }
  return {};
}

Scenario without_expectations(Scenario scenario) {
  scenario.expectations.clear();
  return scenario;
}

}  // namespace rwd
