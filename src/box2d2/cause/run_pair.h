#pragma once

#include "box2d2/cause/input_difference.h"
#include "box2d2/replay/player.h"

namespace rwd {

/// Two recordings, played side by side, with their objects paired. What it returns is ready for a
/// report. A side that neither replays to a tick nor stores its poses gives nothing there.
class RunPair {
 public:
  /// All three must outlive it.
  RunPair(WorldRun& run_a, WorldRun& run_b, const BodyFilter& filter);

  /// False if the side cannot show that tick. An error in reading the file is also kept as
  /// `read_error`.
  bool reach(Player& player, Tick tick);

  /// Whether all that is compared is equal, hidden state included. Objects that are partners at
  /// such a tick stay so for the calls below.
  std::optional<bool> are_equal_at(Tick tick);

  std::vector<Difference> pose_differences_at(Tick tick);
  std::vector<Edit> edits_at(Tick tick);

  /// What a call could have changed, rather than what followed from that.
  std::optional<Difference> likeliest_difference_at(Tick tick);

  Result<std::optional<InputDifference>> input_difference_at(Tick tick);

  /// Gives a difference under the ids of a its body's name, as of the players' tick.
  void label(Difference& difference) const;

  [[nodiscard]] Tick first_tick() const;
  [[nodiscard]] bool is_filtered() const { return pairing_.is_filtered(); }
  [[nodiscard]] bool keeps_ids() const { return pairing_.keeps_ids(); }
  [[nodiscard]] const Result<>& read_error() const { return read_error_; }

  Player a;
  Player b;

 private:
  /// Both states at one tick, under common ids.
  struct Moment {
    State a;
    State b;
    Pairing pairing;
  };

  [[nodiscard]] Pairing new_pairing() const;
  [[nodiscard]] SideNames names() const;
  void choose_stepping(std::array<TickStart, 2>& sides);
  std::optional<State> state_at(Player& player, Tick tick);
  /// With no pairing `so_far`, all objects are paired anew.
  std::optional<Moment> moment_at(Tick tick, const Pairing* so_far);
  [[nodiscard]] std::vector<Edit> edits_in(const Moment& moment) const;

  std::array<WorldRun*, 2> runs_;
  const BodyFilter& filter_;
  Pairing pairing_;  // As of the last tick that was found equal.
  std::optional<NextIds> ids_when_equal_;
  Result<> read_error_;
};

}  // namespace rwd
