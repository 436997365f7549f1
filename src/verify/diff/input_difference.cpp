#include "verify/diff/input_difference.h"

#include <algorithm>
#include <array>

#include "simulate/scenario/command_keys.h"
#include "simulate/world/world.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/text.h"
#include "snapshot/state/patch.h"

namespace rwd {
namespace {

/// Turns "commands[0].vector.x" into "fling.impulse.x", and names what the command aims at.
Difference spell_out(Difference difference, const Input& a, const Input& b) {
  const auto [command, other] = std::ranges::mismatch(a.commands, b.commands, same_bits<Command>);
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

/// Falls back on Box2D's bookkeeping, which a body that was made and destroyed at once changes.
std::vector<Edit> edits_between(const State& a, const State& b, const State& before) {
  std::vector<Edit> edits = find_edits(a, b, before);
  if (edits.empty()) {
    if (std::optional<Difference> row = first_differing_row(a, b))
      edits.push_back({*std::move(row)});
  }
  return edits;
}

/// What the two games did differently before the step, and how they called it.
std::vector<Edit> edits_before_step(const GameStep& a, const GameStep& b, const State* before) {
  std::vector<Edit> edits;
  if (before != nullptr) {
    std::array edited{*before, *before};
    if (apply_patch(a.edits, edited[0]) && apply_patch(b.edits, edited[1]))
      edits = edits_between(edited[0], edited[1], *before);
  }
  for (Difference& argument :
       leaf_differences(leaves_of<StepArguments>(), &a.arguments, &b.arguments))
    edits.push_back({std::move(argument)});
  if (a.no_block_solve != b.no_block_solve)
    edits.push_back({{"block_solve", {"a", !a.no_block_solve}, {"b", !b.no_block_solve}}});
  return edits;
}

/// A tape holds only the words that a callback changed. Playing the step up to that callback, with
/// each side's effects and with none, gives whole states to compare.
std::vector<Edit> edits_in_call(const GameStep& a, const GameStep& b, std::uint32_t call,
                                const State& before) {
  const auto play = [&](const GameStep& step) {
    World world;
    world.restore(before);
    return world.state_after_call(step, call);
  };
  GameStep idle = a;
  std::erase_if(idle.effects, [&](const Effect& effect) { return effect.call == call; });
  const std::array states{play(a), play(b), play(idle)};
  if (!states[0] || !states[1] || !states[2]) return {};
  return edits_between(*states[0], *states[1], *states[2]);
}

/// For a filter's answer, which is no part of the state, and for a step that does not replay here.
Difference describe_effect(const Effect& effect, bool in_a, const State* state) {
  Difference difference{std::string(label(effect.kind)),
                        {"a", in_a ? "changed" : "unchanged"},
                        {"b", in_a ? "unchanged" : "changed"}};
  if (effect.kind == EffectKind::Body) difference.body = effect.id;
  if (effect.kind == EffectKind::Joint) difference.joint = effect.id;
  if (state != nullptr &&
      (effect.kind == EffectKind::FilterAnswer || effect.kind == EffectKind::Fixture)) {
    if (const FixtureRow* fixture = find_id(state->fixtures, effect.id))
      difference.body = fixture->body;
  }
  return difference;
}

/// The edits of the first callback in which the tapes differ. Later ones may only follow from it.
std::vector<Edit> edits_in_callbacks(const GameStep& a, const GameStep& b, const State* before) {
  const auto [ours, theirs] = std::ranges::mismatch(a.effects, b.effects, same_bits<Effect>);
  if (ours == a.effects.end() && theirs == b.effects.end()) return {};
  const bool in_a =
      theirs == b.effects.end() || (ours != a.effects.end() && ours->call <= theirs->call);
  const Effect& first = in_a ? *ours : *theirs;
  std::vector<Edit> edits;
  if (before != nullptr) edits = edits_in_call(a, b, first.call, *before);
  if (!edits.empty()) return edits;
  State edited = before != nullptr ? *before : State();
  const bool is_known = before != nullptr && apply_patch(a.edits, edited);
  return {{describe_effect(first, in_a, is_known ? &edited : nullptr)}};
}

}  // namespace

InputDifference input_difference(const Input& a, const Input& b, const State* before) {
  if (a.game && b.game) {
    if (std::vector<Edit> edits = edits_before_step(*a.game, *b.game, before); !edits.empty())
      return {std::move(edits)};
    if (same_rows(a.game->edits.writes, b.game->edits.writes)) {
      if (std::vector<Edit> edits = edits_in_callbacks(*a.game, *b.game, before); !edits.empty())
        return {std::move(edits), true};
    }
  }
  return {{{spell_out(first_difference(a, b).value(), a, b)}}};
}

}  // namespace rwd
