#include <algorithm>

#include "base/limits.h"
#include "scenario/command_keys.h"
#include "scenario/toml/read_toml.h"

namespace rwd {
namespace {

using Pool = RandomRule::Pool;

bool takes(CommandKind kind, CommandSlot slot) {
  return std::ranges::count(keys_of(kind), slot, &CommandKey::slot) > 0;
}

Keys rule_keys(CommandKind kind) {
  Keys keys{"do", "every", "from", "until"};
  const bool has_value = takes(kind, CommandSlot::Vector) || takes(kind, CommandSlot::Scalar);
  if (takes(kind, CommandSlot::Body)) keys.insert(keys.end(), {"body", "bodies"});
  if (takes(kind, CommandSlot::Joint)) keys.insert(keys.end(), {"joint", "joints"});
  if (has_value && kind != CommandKind::Teleport) keys.emplace_back("strength");
  if (kind == CommandKind::Teleport) keys.emplace_back("area");
  if (kind == CommandKind::SpawnBall) keys.insert(keys.end(), {"area", "radius"});
  if (kind == CommandKind::Freeze) keys.emplace_back("duration");
  return keys;
}

Result<> read_numbers(const Node& table, RandomRule& rule) {
  RWD_TRY(read_ticks(table, "every", 1, rule.every));
  RWD_TRY(read_ticks(table, "from", 0, rule.from));
  RWD_TRY(read_ticks(table, "until", rule.from + 1, rule.until));
  RWD_TRY(read_ticks(table, "duration", 1, rule.duration));
  RWD_TRY(table.read_member("strength", rule.strength));
  if (rule.strength < 0 || rule.strength > 1e6F) return table.at("strength").expected("0 to 1e6");
  RWD_TRY(table.read_member("radius", rule.radius));
  if (const auto flaw = find_flaw(Command{.kind = CommandKind::SpawnBall, .scalar = rule.radius})) {
    return table.at("radius").locate(*flaw);
  }
  return {};
}

/// Every body or joint that the command works on.
std::vector<std::uint32_t> default_targets(CommandKind kind, const Scene& scene) {
  std::vector<std::uint32_t> targets;
  std::vector<bool> refuses(scene.bodies.size());
  for (std::uint32_t id = 0; id < scene.joints.size(); ++id) {
    const JointDef& joint = scene.joints[id].def;
    if (kind == CommandKind::SetMotor && has_motor(joint.type)) targets.push_back(id);
    if (kind != CommandKind::Freeze || joint.type != JointKind::Gear) continue;
    for (const std::uint32_t coupled : {joint.joint1, joint.joint2}) {
      refuses[scene.joints[coupled].def.body_a] = refuses[scene.joints[coupled].def.body_b] = true;
    }
  }
  if (!takes(kind, CommandSlot::Body)) return targets;
  for (std::uint32_t id = 0; id < scene.bodies.size(); ++id) {
    const BodyDef& body = scene.bodies[id].def;
    if (body.type == BodyType::Dynamic && body.enabled && !refuses[id]) targets.push_back(id);
  }
  return targets;
}

/// A strip above the dynamic bodies, as wide as they are spread.
void set_default_area(const Scene& scene, Pool& pool) {
  std::optional<Vec2> low;
  Vec2 high;
  for (const SceneBody& body : scene.bodies) {
    if (body.def.type != BodyType::Dynamic) continue;
    const Vec2 at = body.def.position;
    if (!low) low = high = at;
    low->x = std::min(low->x, at.x);
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  pool.low = {low.value_or(high).x - 0.5F, high.y + 2};
  pool.high = {high.x + 0.5F, high.y + 4};
}

Result<> read_area(const Node& node, Pool& pool) {
  RWD_LET(corners, read_corners(node));
  for (const Vec2 corner : corners) {
    if (const auto flaw = find_spelt_flaw({.kind = CommandKind::Teleport, .vector = corner})) {
      return node.locate(*flaw);
    }
  }
  pool.low = corners[0];
  pool.high = corners[1];
  return {};
}

/// The names and ids that the rule lists, if it does.
Result<std::span<const Node>> listed_targets(const Node& table, CommandKind kind) {
  const Node* one = table.find(kind == CommandKind::SetMotor ? "joint" : "body");
  const Node* many = table.find(kind == CommandKind::SetMotor ? "joints" : "bodies");
  if (many == nullptr) return std::span(one, one == nullptr ? 0 : 1);
  if (one != nullptr) return one->error("give {} or {}, not both.", one->key, many->key);
  if (many->kind != Node::Kind::List || many->children.empty()) {
    return many->expected("a list of names or ids");
  }
  return std::span(many->children);
}

/// Each listed target must be in a scene that the rule fires in; in the others it is left out.
Result<> add_listed(std::span<const Node> listed, std::span<const Era> eras, RandomRule& rule) {
  const bool joints = rule.kind == CommandKind::SetMotor;
  std::vector<std::optional<Result<>>> outcomes(listed.size());
  for (std::size_t i = 0; i < eras.size(); ++i) {
    const Era& era = eras[i];
    const Tick end = i + 1 < eras.size() ? eras[i + 1].from : rule.until;
    if (rule.firings_before(end) <= rule.firings_before(era.from)) continue;
    const Names names = joints ? Names(era.scene->joints) : Names(era.scene->bodies);
    for (std::size_t item = 0; item < listed.size(); ++item) {
      const auto id = read_id(listed[item], names, joints ? era.joint_ids : era.body_ids);
      Result<> outcome = id ? Result<>{} : id.error();
      if (id && joints) outcome = check_motor(listed[item], *era.scene, *id);
      if (outcome) rule.pools[i].targets.push_back(*id);
      if (outcome || !outcomes[item]) outcomes[item] = outcome;
    }
  }
  for (const auto& outcome : outcomes) RWD_TRY(outcome.value_or(Result<>{}));
  return {};
}

}  // namespace

Result<RandomRule> read_rule(const Node& table, std::span<const Era> eras) {
  RWD_LET(kind, read_kind(table));
  if (kind == CommandKind::SwitchPreset) {
    return table.at("do").error("switch_preset cannot be random. Make it an [[input]].");
  }
  RandomRule rule{.kind = kind};
  RWD_TRY(table.allow(rule_keys(kind), fmt::format("a random {}", label(kind))));
  RWD_TRY(read_numbers(table, rule));
  RWD_LET(listed, listed_targets(table, kind));
  for (const Era& era : eras) {
    Pool& pool = rule.pools.emplace_back(Pool{.from = era.from});
    pool.gravity = era.scene->settings.gravity;
    set_default_area(*era.scene, pool);
    if (const Node* area = table.find("area")) RWD_TRY(read_area(*area, pool));
    if (listed.empty()) pool.targets = default_targets(kind, *era.scene);
  }
  if (!listed.empty()) RWD_TRY(add_listed(listed, eras, rule));
  const bool idle =
      std::ranges::all_of(rule.pools, [](const Pool& p) { return p.targets.empty(); });
  if (idle && (takes(kind, CommandSlot::Body) || takes(kind, CommandSlot::Joint))) {
    return table.error("the scene has no {} for a random {}. Add one, or remove the rule.",
                       kind == CommandKind::SetMotor ? "joint with a motor" : "dynamic body",
                       label(kind));
  }
  return rule;
}

}  // namespace rwd
