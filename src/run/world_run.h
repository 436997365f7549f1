#pragma once

#include <memory>

#include "run/frame.h"
#include "run/run.h"
#include "run/tick_index.h"

namespace rwd {

struct BodyFilter;
class CauseSearch;
class Recording;

/// How much of a frame to fill in. Each level has all that the one before has.
enum class Detail : std::uint8_t {
  Poses,
  /// Those of the step that made the tick, if the last frame was of the tick before. The step must
  /// then come out as it was recorded, even if the file has a keyframe after it.
  Events,
  Figures,
};

/// A run whose file holds a whole world: a recording or a snapshot. An engine supplies it, and the
/// tools need to know nothing else of that engine.
class WorldRun : public Run {
 public:
  struct About {
    std::string name;
    std::string_view engine;            ///< Such as "Box2D 3".
    std::optional<std::uint64_t> seed;  ///< Only a scenario has one.
    bool is_ring = false;
    bool is_snapshot = false;
    bool can_be_simulated = true;  ///< By some build of this program.
  };
  [[nodiscard]] virtual const About& about() const = 0;
  [[nodiscard]] virtual const TickIndex& ticks() const = 0;

  // The file must have the tick. None of these four simulates.
  virtual Result<RunTick> at(Tick tick) = 0;
  virtual Result<std::uint64_t> chain_at(Tick tick) = 0;
  virtual Result<std::vector<std::uint8_t>> blob_at(Tick tick) = 0;

  /// What is done to the world between a tick and the next.
  struct Inputs {
    bool has_any = false;  ///< A command, or an edit by the game.
    double seconds = 0;    ///< The sum of a game's time steps.
    std::vector<NamedEvent> commands{};
  };
  /// Commands are named only if the last frame was of that tick.
  virtual Result<Inputs> inputs_from(Tick tick) = 0;

  /// It comes from a replay as far as the file replays here, and from stored poses beyond that.
  /// Either way it matches the tick's digest. Fails as a replay does if there is neither.
  virtual Result<const Frame*> frame(Tick tick, Detail detail) = 0;

  /// The first tick that a replay has failed to give, so far.
  [[nodiscard]] virtual std::optional<Tick> first_unreplayed() const = 0;

  /// Warnings for a run that was made on another build or machine.
  [[nodiscard]] virtual std::vector<std::string> fingerprint_notes() const = 0;

  /// With this run as side a, and one of the same engine. All three must outlive the search.
  [[nodiscard]] virtual std::unique_ptr<CauseSearch> search_causes(WorldRun& b,
                                                                   const BodyFilter& filter) = 0;

  /// For the engine's own use.
  [[nodiscard]] virtual const Recording& recording() const = 0;

  [[nodiscard]] const std::string& path() const final { return ticks().path(); }
  [[nodiscard]] WorldRun* world() final { return this; }
};

/// What a verdict says if some of the frames lack what only a replay gives.
[[nodiscard]] inline std::string unreplayed_note(const WorldRun& run, std::string_view lacking) {
  if (!run.about().can_be_simulated)
    return "note: " + run.path() + " is from " + std::string(run.about().engine) +
           ", and does not hold " + std::string(lacking) + '.';
  return "note: " + run.path() + " does not replay here from tick " +
         std::to_string(run.first_unreplayed().value_or(0)) +
         " on. Its stored poses are exact, but only a replay gives " + std::string(lacking) + '.';
}

}  // namespace rwd
