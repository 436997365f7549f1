#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/progress.h"
#include "run/difference.h"

namespace rwd {

struct InputDifference {
  std::vector<Edit> edits;  ///< At least one, and the likeliest cause first.
  bool in_callback = false;

  [[nodiscard]] const Difference& cause() const { return edits.front().difference; }
};

enum class Cause : std::uint8_t {
  Unknown,
  Scene,     ///< The worlds differed from the start.
  Input,     ///< A command, or a game's edit between steps.
  Callback,  ///< What a game's listener or filter did during a step.
  Engine,    ///< The same state and input gave another result.
  Blob,      ///< What a ring's game saved beside the world.
  Step,      ///< Something in a step, of which a file of Box2D 3 holds only the result.
  Workers,   ///< The same, in a world with several threads.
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

  /// The sides that neither replay to `tick` here nor store its poses: "a", "b", "a,b" or none.
  std::string not_reproduced{};
  bool is_from_stored_poses = false;  ///< For a side that does not replay here.
  bool tape_missed =
      false;  ///< A side does not replay, and a callback may have reached beyond its near tape.
  /// `tick`, or if a side does not reproduce, the next tick whose state both can show.
  std::optional<Tick> values_tick{};
  std::vector<Difference> values{};      ///< Of the poses.
  std::optional<Difference> headline{};  ///< The one difference at `values_tick` to lead with.
  std::optional<Difference> blob{};      ///< At `tick`.
  bool lacks_callbacks = false;          ///< No edit explains it, and the files have no tape.
  std::uint32_t workers = 1;             ///< Of the side that has more.
};

[[nodiscard]] Facts facts_of(const Divergence& divergence);

/// A few sentences and a table of the differing fields, each on a new line.
[[nodiscard]] std::string explain(const Divergence& divergence, bool is_filtered);

/// What only an engine can say of two runs. Whatever it returns is ready for a report.
class CauseSearch {
 public:
  virtual ~CauseSearch() = default;

  struct HiddenTick {
    std::optional<Tick> tick{};
    /// The first tick that only a replay could have judged, and to which a side does not replay.
    std::optional<Tick> unjudged{};
  };

  /// For runs whose hashes cannot tell: the first tick up to `last` at which the files prove that
  /// the states differ. A scenario's shows that at a keyframe, or after an input.
  virtual Result<HiddenTick> find_hidden_tick(Tick last, const Progress& progress) = 0;

  /// `tick` is the first whose poses differ, or whose whole states do.
  virtual Result<Divergence> find_divergence(Tick tick) = 0;

  /// What a call could have changed, rather than what followed from that.
  virtual std::optional<Difference> likeliest_difference_at(Tick tick) = 0;

  virtual std::vector<Difference> pose_differences_at(Tick tick) = 0;

  /// How the builds and machines differ that made the two sides' tick. Empty if they do not.
  [[nodiscard]] virtual std::string fingerprint_differences_at(Tick tick) const = 0;
};

}  // namespace rwd
