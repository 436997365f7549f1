// Generated from recording.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/box2d3.h"
#include "schema/index.h"
#include "schema/input.h"
#include "schema/notes.h"
#include "schema/poses.h"
#include "schema/scene.h"
#include "schema/state.h"
#include "base/layout.h"

namespace rwd {

enum class Source : std::uint8_t { Commands, Game, GameFullTape, };

enum class Engine : std::uint8_t { Box2d2, Box2d3, };

/// The constants of b2_common.h, to three digits. All are 0 in a file from before they were stored.
struct Tuning {
  float max_translation{};
  float max_rotation{};
  float linear_slop{};
  float angular_slop{};
  float baumgarte{};
  float max_linear_correction{};
  float max_angular_correction{};
  float time_to_sleep{};
  float linear_sleep_tolerance{};
  float angular_sleep_tolerance{};
  float aabb_extension{};
  float aabb_multiplier{};
  float toi_baumgarte{};
  float max_sub_steps{};
  float max_toi_contacts{};
};

/// What the bits of a simulation depend on, apart from its state and inputs.
struct Fingerprint {
  std::string box2d{};
  std::string architecture{};
  std::string c_library{};
  bool fma{};
  bool block_solve{};
  /// The digests of two short fixed simulations. One that was not run is 0.
  std::uint64_t probe{};
  std::uint64_t second_probe{};
  BuildSettings build{};
  Tuning tuning{};
  /// A hash of Box2D's source, if Rewind was built with that and it is no published release.
  std::uint64_t edited_source{};
};

/// What a ring's recording has of a tick besides its digest.
struct RingHashes {
  /// Only in a file without `digests_by_age`: the digest that such a file would have.
  std::uint64_t digest_by_age{};
  /// Of the first tick. The others have `state_hash`.
  std::uint64_t state{};
  std::uint64_t blob{};
};

/// The recording that a fork shares its past with.
struct Parent {
  std::string file{};
  /// The last tick that they share, and the chain there.
  std::int64_t tick{};
  std::uint64_t chain{};
  /// What made the shared ticks, if that is not the header's fingerprint.
  std::optional<Fingerprint> fingerprint{};
};

struct Header {
  std::string name{};
  std::uint64_t seed{};
  std::int64_t first_tick{};
  std::uint64_t first_digest{};
  /// At the first tick.
  Census census{};
  std::int64_t keyframe_interval{};
  Fingerprint fingerprint{};
  /// What the first keyframe was built from, if anything.
  std::optional<Scene> scene{};
  Source source{};
  std::optional<Parent> parent{};
  /// A tick is one update of a rollback ring, and not one step.
  bool ring{};
  RingHashes first_hashes{};
  /// Which of the two hashes of a whole state the ticks have. docs/internals.md defines them.
  bool summed_hashes{};
  /// The game promised not to edit static bodies in place.
  bool fixed_scenery{};
  /// Each step that called the game was played on a second world, and has the correction it needs.
  bool checked{};
  /// Of a program's further world: the file name that `record` has chosen for it.
  std::string numbered_file{};
  /// Digests number the bodies from 0, oldest first, so that peers agree whenever each has joined.
  bool digests_by_age{};
  /// Each step has the poses that it changed, so the file can be read without a replay.
  bool poses{};
  Engine engine{};
  /// Of a world of Box2D 3: how many threads step it.
  std::uint32_t workers{};
};

/// How a state differs from that of an earlier keyframe, which is whole.
struct StateChanges {
  std::int64_t base_tick{};
  /// By table and row.
  std::vector<Splice> splices{};
  /// Those that the splices insert, table by table, as byte planes. Where a splice removes as many
  /// as it inserts, they are XORed with the old ones.
  std::vector<std::uint8_t> rows{};
};

/// What a keyframe has of a world of Box2D 3.
struct SeenKeyframe {
  box2d3::Seen seen{};
  /// Of the whole state, which the file lacks.
  std::uint64_t state_hash{};
  /// If the keyframe has `changes`, `seen` is empty, and this makes it from the earlier one's.
  std::optional<Patch> from_base{};
};

struct Keyframe {
  std::int64_t tick{};
  State state{};
  std::optional<Notes> notes{};
  /// If there are any, `state` is empty, and `notes` has only what the earlier keyframe lacks.
  std::optional<StateChanges> changes{};
  /// In place of `state`.
  std::optional<SeenKeyframe> box2d3{};
};

struct TimedInput {
  std::int64_t tick{};
  Input input{};
  /// How many of its commands were skipped.
  std::uint32_t ignored{};
  /// Of a game: the hash of the whole state after the step.
  std::uint64_t state_hash{};
  RingHashes hashes{};
};

/// The steps from `first_tick` on: their inputs, and the digests of the ticks that they made.
struct TickBlock {
  std::int64_t first_tick{};
  /// The chain before its first digest.
  std::uint64_t chain{};
  std::vector<std::uint64_t> digests{};
  /// By tick. A tick with no input has no entry.
  std::vector<TimedInput> inputs{};
  /// At the block's last tick.
  Census census{};
  /// `first_tick` need not be the last tick so far. If it is earlier, those after it are taken
  /// back, and the block may have no tick. If it is later, the file lacks the ticks up to it, and
  /// the first input has a whole state.
  bool jumps{};
  /// How many of its last ticks a ring could still have rolled back when they were written.
  std::int64_t unconfirmed{};
  /// Such ticks of earlier blocks that have been confirmed since. None if `last` is 0.
  TickRange confirmed{};
};

template <>
inline constexpr std::string_view labels_of<Source>[] = {"commands", "game", "game_full_tape", };

template <>
inline constexpr std::string_view labels_of<Engine>[] = {"box2d2", "box2d3", };

static_assert(sizeof(Tuning) == 60);
template <>
inline constexpr Field fields_of<Tuning>[] = {
  describe<float>("max_translation", 0),
  describe<float>("max_rotation", 4),
  describe<float>("linear_slop", 8),
  describe<float>("angular_slop", 12),
  describe<float>("baumgarte", 16),
  describe<float>("max_linear_correction", 20),
  describe<float>("max_angular_correction", 24),
  describe<float>("time_to_sleep", 28),
  describe<float>("linear_sleep_tolerance", 32),
  describe<float>("angular_sleep_tolerance", 36),
  describe<float>("aabb_extension", 40),
  describe<float>("aabb_multiplier", 44),
  describe<float>("toi_baumgarte", 48),
  describe<float>("max_sub_steps", 52),
  describe<float>("max_toi_contacts", 56),
};

static_assert(sizeof(RingHashes) == 24);
template <>
inline constexpr Field fields_of<RingHashes>[] = {
  describe<std::uint64_t>("digest_by_age", 0),
  describe<std::uint64_t>("state", 8),
  describe<std::uint64_t>("blob", 16),
};

template <class Visit>
void for_each_member(const Fingerprint&, Visit&& visit) {
  visit(Member{"box2d", 4}, &Fingerprint::box2d);
  visit(Member{"architecture", 6}, &Fingerprint::architecture);
  visit(Member{"c_library", 8}, &Fingerprint::c_library);
  visit(Member{"fma", 10}, &Fingerprint::fma);
  visit(Member{"block_solve", 12}, &Fingerprint::block_solve);
  visit(Member{"probe", 14}, &Fingerprint::probe);
  visit(Member{"second_probe", 16}, &Fingerprint::second_probe);
  visit(Member{"build", 18}, &Fingerprint::build);
  visit(Member{"tuning", 20}, &Fingerprint::tuning);
  visit(Member{"edited_source", 22}, &Fingerprint::edited_source);
}

template <class Visit>
void for_each_member(const Parent&, Visit&& visit) {
  visit(Member{"file", 4}, &Parent::file);
  visit(Member{"tick", 6}, &Parent::tick);
  visit(Member{"chain", 8}, &Parent::chain);
  visit(Member{"fingerprint", 10}, &Parent::fingerprint);
}

template <class Visit>
void for_each_member(const Header&, Visit&& visit) {
  visit(Member{"name", 4}, &Header::name);
  visit(Member{"seed", 6}, &Header::seed);
  visit(Member{"first_tick", 8}, &Header::first_tick);
  visit(Member{"first_digest", 10}, &Header::first_digest);
  visit(Member{"census", 12}, &Header::census);
  visit(Member{"keyframe_interval", 14}, &Header::keyframe_interval);
  visit(Member{"fingerprint", 16}, &Header::fingerprint);
  visit(Member{"scene", 18}, &Header::scene);
  visit(Member{"source", 20}, &Header::source);
  visit(Member{"parent", 22}, &Header::parent);
  visit(Member{"ring", 24}, &Header::ring);
  visit(Member{"first_hashes", 26}, &Header::first_hashes);
  visit(Member{"summed_hashes", 28}, &Header::summed_hashes);
  visit(Member{"fixed_scenery", 30}, &Header::fixed_scenery);
  visit(Member{"checked", 32}, &Header::checked);
  visit(Member{"numbered_file", 34}, &Header::numbered_file);
  visit(Member{"digests_by_age", 36}, &Header::digests_by_age);
  visit(Member{"poses", 38}, &Header::poses);
  visit(Member{"engine", 40}, &Header::engine);
  visit(Member{"workers", 42}, &Header::workers);
}

template <class Visit>
void for_each_member(const StateChanges&, Visit&& visit) {
  visit(Member{"base_tick", 4}, &StateChanges::base_tick);
  visit(Member{"splices", 6}, &StateChanges::splices);
  visit(Member{"rows", 8}, &StateChanges::rows);
}

template <class Visit>
void for_each_member(const SeenKeyframe&, Visit&& visit) {
  visit(Member{"seen", 4}, &SeenKeyframe::seen);
  visit(Member{"state_hash", 6}, &SeenKeyframe::state_hash);
  visit(Member{"from_base", 8}, &SeenKeyframe::from_base);
}

template <class Visit>
void for_each_member(const Keyframe&, Visit&& visit) {
  visit(Member{"tick", 4}, &Keyframe::tick);
  visit(Member{"state", 6}, &Keyframe::state);
  visit(Member{"notes", 8}, &Keyframe::notes);
  visit(Member{"changes", 10}, &Keyframe::changes);
  visit(Member{"box2d3", 12}, &Keyframe::box2d3);
}

template <class Visit>
void for_each_member(const TimedInput&, Visit&& visit) {
  visit(Member{"tick", 4}, &TimedInput::tick);
  visit(Member{"input", 6}, &TimedInput::input);
  visit(Member{"ignored", 8}, &TimedInput::ignored);
  visit(Member{"state_hash", 10}, &TimedInput::state_hash);
  visit(Member{"hashes", 12}, &TimedInput::hashes);
}

template <class Visit>
void for_each_member(const TickBlock&, Visit&& visit) {
  visit(Member{"first_tick", 4}, &TickBlock::first_tick);
  visit(Member{"chain", 6}, &TickBlock::chain);
  visit(Member{"digests", 8}, &TickBlock::digests);
  visit(Member{"inputs", 10}, &TickBlock::inputs);
  visit(Member{"census", 12}, &TickBlock::census);
  visit(Member{"jumps", 14}, &TickBlock::jumps);
  visit(Member{"unconfirmed", 16}, &TickBlock::unconfirmed);
  visit(Member{"confirmed", 18}, &TickBlock::confirmed);
}

}  // namespace rwd
