#include "box2d2/cause/input_difference.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "box2d2/cause/stored_words.h"
#include "box2d2/cause/tape_difference.h"
#include "box2d2/replay/follow.h"
#include "box2d2/state/patch.h"
#include "box2d2/state/tables.h"
#include "box2d2/state/validate.h"
#include "box2d2/world/world.h"
#include "scenario/command_keys.h"

#include "recorded/causes.h"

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

/// Aims the commands at common ids, and drops those for bodies that are not compared.
void align_commands(std::vector<Command>& commands, bool of_b, const Pairing& pairing) {
  const auto aims_at = [](const Command& command, CommandSlot slot) {
    return std::ranges::count(keys_of(command.kind), slot, &CommandKey::slot) != 0;
  };
  for (Command& command : commands) {
    if (of_b && aims_at(command, CommandSlot::Body)) command.target = pairing.body(command.target);
    if (of_b && aims_at(command, CommandSlot::Joint))
      command.target = pairing.joint(command.target);
  }
  std::erase_if(commands, [&](const Command& command) {
    return aims_at(command, CommandSlot::Body) && !pairing.compares(command.target);
  });
}

/// Goes through two games' ticks step by step, up to the first in which they differ.
class GameTicks {
 public:
  GameTicks(std::array<TickStart, 2>& sides, Pairing& pairing, const SideNames& names)
      : a_(sides[0]), b_(sides[1]), pairing_(pairing), names_(names) {}

  std::optional<InputDifference> find() {
    std::vector steps_a = steps_of(a_.input);
    std::vector steps_b = steps_of(b_.input);
    if (auto found = compare_resyncs(steps_a, steps_b)) return found;
    const GameStep idle{.only_edits = true};
    for (std::size_t i = 0; i < std::max(steps_a.size(), steps_b.size()); ++i) {
      if (i > 0) {
        if (i <= steps_a.size()) play(*steps_a[i - 1], a_.stepping, a_.state);
        if (i <= steps_b.size()) play(*steps_b[i - 1], b_.stepping, b_.state);
      }
      if (auto found = compare(i < steps_a.size() ? *steps_a[i] : idle,
                               i < steps_b.size() ? *steps_b[i] : idle))
        return found;
    }
    return {};
  }

 private:
  static void play(const GameStep& step, Stepping stepping, std::optional<State>& state) {
    if (!state) return;
    if (stepping != Stepping::Simulated) {
      if (stepping == Stepping::Impossible || !follow_step(step, *state)) state.reset();
      return;
    }
    if (!validate(*state)) return state.reset();
    World world;
    world.restore(*state);
    if (!world.advance({.game = step}) || !world.capture(*state)) state.reset();
  }

  /// Hidden parts can be compared only if both states have them.
  void level_states() {
    if (!a_.state || !b_.state || is_whole(*a_.state) == is_whole(*b_.state)) return;
    forget_hidden(*a_.state);
    forget_hidden(*b_.state);
  }

  /// A resync replaces all of a side's objects, so the two sides are paired anew after it. It is
  /// taken off the steps.
  std::optional<InputDifference> compare_resyncs(std::vector<const GameStep*>& a,
                                                 std::vector<const GameStep*>& b) {
    const auto resync = [](std::vector<const GameStep*>& steps, std::optional<State>& state) {
      if (!steps[0]->edits.from_nothing) return false;
      if (!apply_patch_to_objects(steps[0]->edits, state.emplace())) state.reset();
      steps.erase(steps.begin());
      return true;
    };
    const bool has_a = resync(a, a_.state);
    const bool has_b = resync(b, b_.state);
    if (!has_a && !has_b) return {};
    pairing_.start_anew();
    level_states();
    if (!a_.state || !b_.state) return {};
    std::vector<Edit> edits = find_edits(*a_.state, pairing_.align(*a_.state, *b_.state, names_));
    pairing_.keep_compared(edits);
    return edits.empty() ? std::nullopt : std::optional(InputDifference{std::move(edits)});
  }

  std::optional<InputDifference> compare(const GameStep& a, const GameStep& b) {
    level_states();
    std::vector<Edit> edits;
    std::array edited{a_.state.value_or(State()), b_.state.value_or(State())};
    const bool is_known = a_.state && b_.state && apply_patch_to_objects(a.edits, edited[0]) &&
                          apply_patch_to_objects(b.edits, edited[1]);
    if (is_known) edits = new_edits(edited);
    std::ranges::move(step_differences(a, b, a_.input, b_.input), std::back_inserter(edits));
    if (!edits.empty()) return InputDifference{std::move(edits)};
    // Under other ids, only the words of the hidden tables mean the same on both sides.
    if (!pairing_.is_filtered() && !(is_known && is_whole(edited[0]))) {
      const bool only_hidden = is_known || !pairing_.keeps_ids();
      if (std::optional<Difference> word = patch_difference(a.edits, b.edits, only_hidden))
        return InputDifference{{{*std::move(word)}}};
    }
    if (!is_known && !pairing_.keeps_ids()) return {};

    edits = tape_difference(a, b, is_known ? &*a_.state : nullptr, edited, pairing_, a_.stepping);
    if (edits.empty() && is_known && (a.correction || b.correction))
      edits = untaped_edits(a, b, edited);
    if (!edits.empty()) return InputDifference{std::move(edits), true};
    return {};
  }

  /// What a callback did out of the tape's sight shows only after the step, among its consequences.
  /// Box2D itself never writes a property, and a velocity comes before the position that it gives.
  std::vector<Edit> untaped_edits(const GameStep& a, const GameStep& b,
                                  const std::array<State, 2>& edited) {
    std::array stepped{a_.state, b_.state};
    play(a, a_.stepping, stepped[0]);
    play(b, b_.stepping, stepped[1]);
    if (!stepped[0] || !stepped[1]) return {};
    std::vector<Edit> edits =
        find_edits(*stepped[0], pairing_.align(*stepped[0], *stepped[1], names_));
    pairing_.keep_compared(edits);
    drop_known(edits, find_edits(edited[0], pairing_.align(edited[0], edited[1], names_)));
    using Rank = Edit::Rank;
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) {
      return edit.rank == Rank::Pose || edit.rank == Rank::Sleep ? 2
             : edit.rank == Rank::Motion                         ? 1
                                                                 : 0;
    });
    if (edits.empty()) return edits;
    edits.erase(edits.begin() + 1, edits.end());
    // Two engines give two motions too, and only a replay rules that out.
    const bool is_motion = edits[0].rank == Rank::Pose || edits[0].rank == Rank::Motion ||
                           edits[0].rank == Rank::Sleep;
    if (is_motion && a.correction && b.correction && a_.stepping != Stepping::Simulated) return {};
    return edits;
  }

  /// What differs after the edits, and did not before them.
  std::vector<Edit> new_edits(const std::array<State, 2>& edited) {
    const State& before = *a_.state;
    const std::vector<Edit> known =
        edits_between(before, pairing_.align(before, *b_.state, names_), before, pairing_);
    std::vector<Edit> edits =
        edits_between(edited[0], pairing_.align(edited[0], edited[1], names_), before, pairing_);
    drop_known(edits, known);
    return edits;
  }

  TickStart& a_;
  TickStart& b_;
  Pairing& pairing_;
  const SideNames& names_;
};

}  // namespace

std::optional<InputDifference> input_difference(std::array<TickStart, 2> sides, Pairing& pairing,
                                                const SideNames& names) {
  auto& [a, b] = sides;
  if (a.input.game && b.input.game) return GameTicks(sides, pairing, names).find();
  if (a.input.game || b.input.game) {
    if (!has_input(a.input) && !has_input(b.input)) return {};
    const auto kind_of = [](const Input& input) {
      return !has_input(input) ? "none" : input.game ? "edit" : "command";
    };
    return InputDifference{{{{"input", {"a", kind_of(a.input)}, {"b", kind_of(b.input)}}}}};
  }
  if (a.state && b.state) static_cast<void>(pairing.align(*a.state, *b.state, names));
  align_commands(a.input.commands, /*of_b=*/false, pairing);
  align_commands(b.input.commands, /*of_b=*/true, pairing);
  const std::optional<Difference> difference = first_difference(a.input, b.input);
  if (!difference) return {};
  return InputDifference{{{spell_out(*difference, a.input, b.input)}}};
}

}  // namespace rwd
