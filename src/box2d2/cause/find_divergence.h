#pragma once

#include <optional>
#include <string>
#include <vector>

#include "box2d2/cause/run_pair.h"

namespace rwd {

enum class Cause : std::uint8_t {
  Unknown,
  Scene,     ///< The worlds differed from the start.
  Input,     ///< A command, or a game's edit between steps.
  Callback,  ///< What a game's listener or filter did during a step.
  Engine,    ///< The same state and input gave another result.
  Blob,      ///< What a ring's game saved beside the world.
};

[[nodiscard]] std::string_view name_of(Cause cause);

/// Why two recordings differ at a tick. Every value in it is one that a side really had: stored, or
/// replayed to a matching digest.
struct Divergence {
  Tick tick = 0;
  Cause cause = Cause::Unknown;
  std::optional<Difference> scene_difference{};
  std::optional<Tick> input_tick{};  ///< Where the inputs differ, whether or not that is the cause.
  std::optional<InputDifference> input{};
  std::optional<bool> same_attachments{};  ///< At `input_tick`, if there are any.
  std::optional<Tick> hidden_tick{};       ///< If hidden state differed before `tick`.
  std::optional<Difference> hidden{};

  /// The sides that do not replay to `tick` here: "a", "b", "a,b" or none.
  std::string not_reproduced{};
  bool tape_missed = false;  ///< That is probably because a callback reached beyond the near tape.
  /// `tick`, or if a side does not reproduce, the next tick whose state both can show.
  std::optional<Tick> values_tick{};
  std::vector<Difference> values{};      ///< Of the poses.
  std::optional<Difference> headline{};  ///< The one difference at `values_tick` to lead with.
  std::optional<Difference> blob{};      ///< At `tick`.
};

/// `tick` is the first whose poses differ, or whose whole states do.
Result<Divergence> find_divergence(RunPair& runs, Tick tick);

[[nodiscard]] Facts facts_of(const Divergence& divergence);

/// A few sentences and a table of the differing fields, each on a new line.
[[nodiscard]] std::string explain(const Divergence& divergence, bool is_filtered);

}  // namespace rwd
