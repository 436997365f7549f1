// Generated from input.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/notes.h"
#include "schema/poses.h"
#include "schema/scene.h"
#include "base/layout.h"

namespace rwd {

enum class Rounding : std::uint8_t { ToNearest, Downward, Upward, TowardZero, };

enum class EffectKind : std::uint8_t { Settings, Body, Fixture, Joint, Contact, Move, FilterAnswer, };

struct FloatMode {
  Rounding rounding{};
  bool flush_to_zero{};
  bool denormals_are_zero{};
  /// Makes the struct one word.
  std::uint8_t reserved{};
};

struct StepArguments {
  float time_step{};
  /// For Box2D 3, the sub-steps and 0.
  std::int32_t velocity_iterations{};
  std::int32_t position_iterations{};
  FloatMode float_mode{};
};

/// Replaces rows of one of the tables of a State, or of Box2D 3's Seen, which are numbered in the schema's order, by new ones.
struct Splice {
  std::uint32_t table_index{};
  /// Counted before any splice.
  std::uint32_t row{};
  std::uint32_t removed{};
  std::uint32_t inserted{};
};

/// Sets one 32-bit word of a row, after all splices.
struct WordWrite {
  std::uint16_t table_index{};
  std::uint16_t word{};
  std::uint32_t row{};
  std::uint32_t bits{};
};

/// Turns one State into another.
struct Patch {
  std::vector<Splice> splices{};
  std::vector<WordWrite> writes{};
  /// It starts from an empty State, so it holds a whole one.
  bool from_nothing{};
};

/// One thing that a game's listener or filter did. Most set one 32-bit word of an object's row.
/// A Move puts a proxy in the move buffer, and a FilterAnswer is the opposite of Box2D's own.
struct Effect {
  /// Which of the step's callbacks it was, from 0.
  std::uint32_t call{};
  EffectKind kind{};
  std::uint8_t kind_padding[1]{};
  std::uint16_t word{};
  /// The object's id; a proxy's node; or with `other_node`, a contact's two nodes.
  std::uint32_t id{};
  std::uint32_t other_node{};
  std::uint32_t bits{};
};

/// One step of a recorded game.
struct GameStep {
  /// What the game changed since the last step.
  Patch edits{};
  StepArguments arguments{};
  /// By call.
  std::vector<Effect> effects{};
  /// The game had turned Box2D's g_blockSolve off.
  bool no_block_solve{};
  /// No step follows the edits: they end an update of a ring's game.
  bool only_edits{};
  /// Rewind has restored the world since the last step. In a ring's recording: it was reset.
  bool follows_restore{};
  /// If the effects miss something that a callback did: what turns the result of the step, as they
  /// give it, into the game's.
  std::optional<Patch> correction{};
  /// By id. A file keeps them apart, in a PoseBlock.
  std::vector<PoseChange> moved{};
};

/// A scenario's commands, or what a game did in one tick.
struct Input {
  std::vector<Command> commands{};
  std::vector<Scene> scenes{};
  std::optional<GameStep> game{};
  /// The rest of an update of a ring's game.
  std::vector<GameStep> later_steps{};
  std::optional<Notes> notes{};
  /// The game's own bytes.
  std::vector<std::uint8_t> attachment{};
};

template <>
inline constexpr std::string_view labels_of<Rounding>[] = {"to_nearest", "downward", "upward", "toward_zero", };

template <>
inline constexpr std::string_view labels_of<EffectKind>[] = {"settings", "body", "fixture", "joint", "contact", "move", "filter_answer", };

static_assert(sizeof(FloatMode) == 4);
template <>
inline constexpr Field fields_of<FloatMode>[] = {
  describe<Rounding>("rounding", 0),
  describe<bool>("flush_to_zero", 1),
  describe<bool>("denormals_are_zero", 2),
  describe<std::uint8_t>("reserved", 3),
};

static_assert(sizeof(StepArguments) == 16);
template <>
inline constexpr Field fields_of<StepArguments>[] = {
  describe<float>("time_step", 0),
  describe<std::int32_t>("velocity_iterations", 4),
  describe<std::int32_t>("position_iterations", 8),
  describe<FloatMode>("float_mode", 12),
};

static_assert(sizeof(Splice) == 16);
template <>
inline constexpr Field fields_of<Splice>[] = {
  describe<std::uint32_t>("table_index", 0),
  describe<std::uint32_t>("row", 4),
  describe<std::uint32_t>("removed", 8),
  describe<std::uint32_t>("inserted", 12),
};

static_assert(sizeof(WordWrite) == 12);
template <>
inline constexpr Field fields_of<WordWrite>[] = {
  describe<std::uint16_t>("table_index", 0),
  describe<std::uint16_t>("word", 2),
  describe<std::uint32_t>("row", 4),
  describe<std::uint32_t>("bits", 8),
};

static_assert(sizeof(Effect) == 20);
template <>
inline constexpr Field fields_of<Effect>[] = {
  describe<std::uint32_t>("call", 0),
  describe<EffectKind>("kind", 4),
  describe<std::uint16_t>("word", 6),
  describe<std::uint32_t>("id", 8),
  describe<std::uint32_t>("other_node", 12),
  describe<std::uint32_t>("bits", 16),
};

template <class Visit>
void for_each_member(const Patch&, Visit&& visit) {
  visit(Member{"splices", 4}, &Patch::splices);
  visit(Member{"writes", 6}, &Patch::writes);
  visit(Member{"from_nothing", 8}, &Patch::from_nothing);
}

template <class Visit>
void for_each_member(const GameStep&, Visit&& visit) {
  visit(Member{"edits", 4}, &GameStep::edits);
  visit(Member{"arguments", 6}, &GameStep::arguments);
  visit(Member{"effects", 8}, &GameStep::effects);
  visit(Member{"no_block_solve", 10}, &GameStep::no_block_solve);
  visit(Member{"only_edits", 12}, &GameStep::only_edits);
  visit(Member{"follows_restore", 14}, &GameStep::follows_restore);
  visit(Member{"correction", 16}, &GameStep::correction);
  visit(Member{"moved", 18}, &GameStep::moved);
}

template <class Visit>
void for_each_member(const Input&, Visit&& visit) {
  visit(Member{"commands", 4}, &Input::commands);
  visit(Member{"scenes", 6}, &Input::scenes);
  visit(Member{"game", 8}, &Input::game);
  visit(Member{"later_steps", 10}, &Input::later_steps);
  visit(Member{"notes", 12}, &Input::notes);
  visit(Member{"attachment", 14}, &Input::attachment);
}

}  // namespace rwd
