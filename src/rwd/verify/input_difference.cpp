#include "rwd/verify/input_difference.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

#include "rwd/core/hash.h"
#include "rwd/core/text.h"
#include "rwd/model/patch.h"
#include "rwd/scenario/command_keys.h"

namespace rwd {
namespace {

constexpr auto same_bytes = [](const auto& a, const auto& b) {
  return std::ranges::equal(bytes_of(a), bytes_of(b));
};

/// Turns "commands[0].vector.x" into "fling.impulse.x", and names what the command aims at.
Difference spell_out(Difference difference, const Input& a, const Input& b) {
  const auto [command, other] = std::ranges::mismatch(a.commands, b.commands, same_bytes);
  if (command == a.commands.end() && other == b.commands.end()) return difference;
  const Command& shown = command != a.commands.end() ? *command : *other;
  const bool same_kind =
      command != a.commands.end() && other != b.commands.end() && command->kind == other->kind;
  if (same_kind) {
    difference.field.replace(0, difference.field.find('.'), label(shown.kind));
  } else {
    difference = {"command",
                  {"a", command != a.commands.end() ? label(command->kind) : "none"},
                  {"b", other != b.commands.end() ? label(other->kind) : "none"}};
  }
  for (const CommandKey& key : keys_of(shown.kind)) {
    if (key.slot == CommandSlot::Body) difference.body = shown.target;
    if (key.slot == CommandSlot::Joint) difference.joint = shown.target;
    const std::string_view member = key.slot == CommandSlot::Vector     ? ".vector"
                                    : key.slot == CommandSlot::Scalar   ? ".scalar"
                                    : key.slot == CommandSlot::Velocity ? ".velocity"
                                                                        : ".target";
    difference.field = replace_all(difference.field, member, '.' + std::string(key.name));
  }
  return difference;
}

/// The first field in which two values of the effect's word differ. With no `other`, only the first
/// side's callback set it.
template <class T>
Difference describe_word(const Effect& effect, const Effect* other) {
  std::array<std::array<std::uint32_t, sizeof(T) / 4>, 2> rows{};
  const std::size_t word = std::min<std::size_t>(effect.word, rows[0].size() - 1);
  rows[0][word] = effect.bits;
  rows[1][word] = other != nullptr ? other->bits : effect.bits;
  if (well_formed<T>(bytes_of(rows))) {
    const std::vector<Difference> differences =
        leaf_differences(leaves_of<T>(), rows[0].data(), rows[1].data());
    if (!differences.empty()) return differences[0];
    for (const Leaf& leaf : leaves_of<T>()) {
      if (leaf.field.offset / 4 != word) continue;
      // Several flags share a word, and which of them changed is not known.
      if (leaf.field.size < 4) return {"flags", {"a", "changed"}, {"b", "unchanged"}};
      return {leaf.path, leaf.fact("a", rows[0].data()), {"b", "unchanged"}};
    }
  }
  return {"unknown", {"a", "changed"}, {"b", "unchanged"}};
}

Difference describe_effect(const Effect& effect, const Effect* other, const State* state) {
  Difference difference{"", {"a", "changed"}, {"b", "unchanged"}};
  switch (effect.kind) {
    case EffectKind::Settings:
      difference = describe_word<Settings>(effect, other);
      break;
    case EffectKind::Body:
      difference = describe_word<BodyRow>(effect, other);
      break;
    case EffectKind::Fixture:
      difference = describe_word<FixtureRow>(effect, other);
      break;
    case EffectKind::Joint:
      difference = describe_word<JointRow>(effect, other);
      break;
    case EffectKind::Contact:
      difference = describe_word<ContactRow>(effect, other);
      break;
    default:
      break;
  }
  if (effect.kind == EffectKind::Body) {
    difference.body = effect.id;
    return difference;
  }
  difference.field.insert(0,
                          std::string(label(effect.kind)) + (difference.field.empty() ? "" : "."));
  if (effect.kind == EffectKind::Joint) difference.joint = effect.id;
  if (state == nullptr) return difference;
  if (effect.kind == EffectKind::Contact)
    difference.body = body_of_node(*state, static_cast<std::int32_t>(effect.other_node));
  if (effect.kind == EffectKind::Move)
    difference.body = body_of_node(*state, static_cast<std::int32_t>(effect.id));
  if (effect.kind == EffectKind::FilterAnswer || effect.kind == EffectKind::Fixture) {
    if (const FixtureRow* fixture = find_id(state->fixtures, effect.id))
      difference.body = fixture->body;
  }
  return difference;
}

std::optional<Difference> tape_difference(std::span<const Effect> a, std::span<const Effect> b,
                                          const State* state) {
  const auto [ours, theirs] = std::ranges::mismatch(a, b, same_bytes);
  if (ours == a.end() && theirs == b.end()) return std::nullopt;
  const auto place = [](const Effect& effect) {
    return std::tuple(effect.call, effect.kind, effect.id, effect.other_node, effect.word);
  };
  if (ours != a.end() && theirs != b.end() && place(*ours) == place(*theirs))
    return describe_effect(*ours, &*theirs, state);
  if (theirs == b.end() || (ours != a.end() && place(*ours) < place(*theirs)))
    return describe_effect(*ours, nullptr, state);
  Difference difference = describe_effect(*theirs, nullptr, state);
  std::swap(difference.a, difference.b);
  std::swap(difference.a.key, difference.b.key);
  return difference;
}

std::optional<InputDifference> game_difference(const GameStep& a, const GameStep& b,
                                               const State* before) {
  std::array<State, 2> edited;
  if (before != nullptr) edited = {*before, *before};
  const bool known =
      before != nullptr && apply_patch(a.edits, edited[0]) && apply_patch(b.edits, edited[1]);
  if (const auto difference = known ? first_difference(edited[0], edited[1]) : std::nullopt)
    return InputDifference{*difference};
  const auto arguments = leaf_differences(leaves_of<StepArguments>(), &a.arguments, &b.arguments);
  if (!arguments.empty()) return InputDifference{arguments[0]};
  if (!std::ranges::equal(a.edits.writes, b.edits.writes, same_bytes)) return std::nullopt;
  const auto difference = tape_difference(a.effects, b.effects, known ? edited.data() : nullptr);
  return difference ? std::optional(InputDifference{*difference, true}) : std::nullopt;
}

}  // namespace

InputDifference input_difference(const Input& a, const Input& b, const State* before) {
  if (a.game && b.game) {
    if (std::optional<InputDifference> found = game_difference(*a.game, *b.game, before))
      return *std::move(found);
  }
  return {spell_out(first_difference(a, b).value(), a, b)};
}

}  // namespace rwd
