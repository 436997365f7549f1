#include "scenario/random_rule.h"

#include <algorithm>
#include <cmath>

#include "scenario/command_keys.h"
#include "scenario/random.h"

// Stored scenarios depend on the order and the number of the draws here.

namespace rwd {
namespace {

const RandomRule::Pool& pool_at(const RandomRule& rule, Tick tick) {
  return *std::prev(std::ranges::upper_bound(rule.pools, tick, {}, &RandomRule::Pool::from));
}

/// In any direction, from half of `strength` to all of it. No trigonometry, which varies by
/// machine.
Vec2 draw_vector(Random& random, float strength) {
  while (true) {
    const Vec2 v{random.between(-1, 1), random.between(-1, 1)};
    const float squared = v.x * v.x + v.y * v.y;
    if (squared >= 0.25F && squared <= 1) return {v.x * strength, v.y * strength};
  }
}

float draw_scalar(Random& random, float strength) {
  const float size = random.between(0.5F, 1) * strength;
  return random.below(2) == 0 ? size : -size;
}

Vec2 draw_position(Random& random, const RandomRule::Pool& pool) {
  return {random.between(pool.low.x, pool.high.x), random.between(pool.low.y, pool.high.y)};
}

void draw_values(Random& random, const RandomRule& rule, const RandomRule::Pool& pool,
                 Command& command) {
  const auto set = [&](Vec2 value) { set_vector(command, CommandSlot::Vector, value); };
  switch (rule.kind) {
    case CommandKind::Fling:
      set(draw_vector(random, rule.strength));
      command.vector.y =
          std::abs(command.vector.y);  // Upward, since a fling into the ground does little.
      break;
    case CommandKind::Force:
    case CommandKind::SetVelocity:
      set(draw_vector(random, rule.strength));
      break;
    case CommandKind::Torque:
    case CommandKind::SetMotor:
      set_scalar(command, draw_scalar(random, rule.strength));
      break;
    case CommandKind::Teleport:
      set(draw_position(random, pool));
      break;
    case CommandKind::SpawnBall:
      set(draw_position(random, pool));
      set_scalar(command, rule.radius);
      command.velocity = draw_vector(random, rule.strength);
      break;
    case CommandKind::SetGravity: {
      const Vec2 change = draw_vector(random, rule.strength);
      set({pool.gravity.x + change.x, pool.gravity.y + change.y});
      break;
    }
    default:
      break;
  }
}

std::optional<Command> draw(const RandomRule& rule, Random random, const RandomRule::Pool& pool) {
  Command command = default_command(rule.kind);
  const auto keys = keys_of(rule.kind);
  if (!keys.empty() && (keys[0].slot == CommandSlot::Body || keys[0].slot == CommandSlot::Joint)) {
    if (pool.targets.empty()) return std::nullopt;
    command.target = pool.targets[random.below(pool.targets.size())];
  }
  draw_values(random, rule, pool, command);
  return command;
}

}  // namespace

bool RandomRule::fires_at(Tick tick) const {
  return tick >= from && tick < until && (tick - from) % every == 0;
}

Tick RandomRule::firings_before(Tick tick) const {
  const Tick end = std::min(tick, until);
  return end <= from ? 0 : (end - from - 1) / every + 1;
}

void add_commands(const RandomRule& rule, std::uint64_t seed, std::size_t index, Tick tick,
                  std::vector<Command>& commands) {
  const auto drawn_at = [&](Tick when) -> std::optional<Command> {
    // A freeze in an earlier scene is not undone: its id now means another body.
    if (!rule.fires_at(when) || &pool_at(rule, when) != &pool_at(rule, tick)) return std::nullopt;
    return draw(rule, Random(seed, index, when), pool_at(rule, when));
  };
  if (rule.kind == CommandKind::Freeze) {
    if (const auto freeze = drawn_at(tick - rule.duration)) {
      commands.push_back({.kind = CommandKind::Unfreeze, .target = freeze->target});
    }
  }
  if (const auto command = drawn_at(tick)) commands.push_back(*command);
}

}  // namespace rwd
