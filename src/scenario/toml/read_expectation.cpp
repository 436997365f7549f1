#include <algorithm>
#include <array>

#include "scenario/toml/read_toml.h"

namespace rwd {
namespace {

constexpr std::array<std::string_view, 8> claim_keys{
    "inside",           "position", "angle", "linear_velocity",
    "angular_velocity", "touching", "awake", "exists"};

template <class T>
Result<> read_optional(const Node& table, std::string_view key, std::optional<T>& value) {
  const Node* node = table.find(key);
  return node != nullptr ? node->read(value.emplace()) : Result<>();
}

Result<> read_span(const Node& table, Expectation& expectation) {
  if (const Node* tick = table.find("tick")) {
    if (table.find("from") != nullptr || table.find("until") != nullptr)
      return tick->error("give a tick, or from and until, but not both.");
    RWD_TRY(read_ticks(table, "tick", 0, expectation.from));
    expectation.until = expectation.from;
  }
  RWD_TRY(read_ticks(table, "from", 0, expectation.from));
  return read_ticks(table, "until", expectation.from, expectation.until);
}

Result<> read_claims(const Node& table, Expectation& expectation) {
  Result<> read;
  bool has_target = false;
  for_each_target(expectation, [&](std::string_view key, auto& target) {
    if (read) read = read_optional(table, key, target);
    has_target = has_target || target;
  });
  RWD_TRY(read);
  if (const Node* within = table.find("within")) {
    RWD_TRY(within->read(expectation.within));
    if (!(expectation.within >= 0)) return within->expected("0 or more");
    if (!has_target)
      return within->error("within needs a position, an angle or a velocity to be near.");
  }
  if (const Node* inside = table.find("inside")) {
    RWD_LET(corners, read_corners(*inside));
    const auto [a, b] = corners;
    expectation.inside = {{std::min(a.x, b.x), std::min(a.y, b.y)},
                          {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }
  RWD_TRY(read_optional(table, "awake", expectation.awake));
  RWD_TRY(read_optional(table, "exists", expectation.exists));
  const auto claims = std::ranges::count_if(
      claim_keys, [&](std::string_view key) { return table.find(key) != nullptr; });
  if (claims == 0)
    return table.error(
        "this expects nothing. Add inside, position, angle, linear_velocity, angular_velocity, "
        "touching, awake or exists.");
  if (expectation.exists && table.find("body") == nullptr)
    return table.at("exists").error("exists needs a body.");
  if (expectation.exists == false && claims > 1)
    return table.at("exists").error(
        "nothing else can hold of a body that does not exist. Remove the other keys.");
  return {};
}

Result<> read_subjects(const Node& table, std::span<const Era> eras, Expectation& expectation) {
  const Node* body = table.find("body");
  const Node* touching = table.find("touching");
  if (body == nullptr && touching == nullptr) return {};
  // A switch at tick T first shows at tick T + 1.
  const auto next = std::ranges::lower_bound(eras.subspan(1), expectation.from, {}, &Era::from);
  if (next != eras.end() && next->from < expectation.until) {
    return table.error(
        "the bodies are others after the switch_preset at tick {}. End this with until = {}, or "
        "start it later.",
        next->from, next->from);
  }
  const Era& era = *std::prev(next);
  const Names names(era.scene->bodies);
  for (const auto& [node, id] :
       {std::pair(body, &expectation.body), {touching, &expectation.touching}}) {
    if (node == nullptr) continue;
    RWD_LET(found, read_id(*node, names, era.body_ids));
    *id = found;
  }
  if (expectation.body == expectation.touching)
    return touching->error("a body cannot touch itself.");
  return {};
}

}  // namespace

Result<Expectation> read_expectation(const Node& table, std::span<const Era> eras) {
  Keys keys{"body", "tick", "from", "until", "within"};
  keys.insert(keys.end(), claim_keys.begin(), claim_keys.end());
  RWD_TRY(table.allow(keys, "an expectation"));
  Expectation expectation{.line = table.place.line};
  RWD_TRY(read_span(table, expectation));
  RWD_TRY(read_claims(table, expectation));
  RWD_TRY(read_subjects(table, eras, expectation));
  return expectation;
}

}  // namespace rwd
