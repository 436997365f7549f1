#include "box2d2/cause/run_pair.h"

#include "base/fail.h"
#include "box2d2/replay/follow.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

/// A game's world has no such settings, so they are no difference between it and a scenario's.
void copy_scenario_settings(const State& from, State& to) {
  to.settings.hz = from.settings.hz;
  to.settings.sub_steps = from.settings.sub_steps;
  to.settings.velocity_iterations = from.settings.velocity_iterations;
  to.settings.position_iterations = from.settings.position_iterations;
  to.settings.restitution_scale = from.settings.restitution_scale;
  to.settings.body_cap = from.settings.body_cap;
  to.world.first_spawned = from.world.first_spawned;
}

bool is_game(const Player& player) {
  return player.recording().header().source != Source::Commands;
}

std::array<std::vector<Pose>, 2> compared_poses(const State& a, const State& b,
                                                const Pairing& pairing) {
  std::array poses{poses_of(a), poses_of(b)};
  for (std::vector<Pose>& side : poses) pairing.keep_compared(side);
  return poses;
}

}  // namespace

RunPair::RunPair(WorldRun& run_a, WorldRun& run_b, const BodyFilter& filter)
    : a(run_a.recording()),
      b(run_b.recording()),
      runs_{&run_a, &run_b},
      filter_(filter),
      pairing_(new_pairing()) {
  a.allow_following();
  b.allow_following();
}

Tick RunPair::first_tick() const {
  return std::max(a.recording().first_tick(), b.recording().first_tick());
}

Pairing RunPair::new_pairing() const { return {*runs_[0], *runs_[1], names(), filter_}; }

SideNames RunPair::names() const {
  return {names_in(a.scene(), a.simulation().notes()), names_in(b.scene(), b.simulation().notes())};
}

void RunPair::label(Difference& difference) const { pairing_.label(difference, names()); }

bool RunPair::reach(Player& player, Tick tick) {
  if (!player.recording().has(tick)) return false;
  const Result<SeekStats> sought = player.seek(tick);
  if (!sought && !is_verdict(sought.error().reason)) read_error_ = sought.error();
  return static_cast<bool>(sought);
}

std::optional<State> RunPair::state_at(Player& player, Tick tick) {
  Keyframe keyframe;
  if (reach(player, tick) && player.simulation().capture(keyframe))
    return std::move(keyframe.state);
  return {};
}

std::optional<RunPair::Moment> RunPair::moment_at(Tick tick, const Pairing* so_far) {
  std::optional<State> state_a = state_at(a, tick);
  std::optional<State> state_b = state_a ? state_at(b, tick) : std::nullopt;
  if (!state_b) return {};
  if (!is_whole(*state_a) || !is_whole(*state_b)) {
    forget_hidden(*state_a);
    forget_hidden(*state_b);
  }
  if (is_game(a) != is_game(b)) copy_scenario_settings(*state_a, *state_b);
  Pairing pairing = so_far != nullptr ? *so_far : new_pairing();
  State aligned = pairing.align(*state_a, *state_b, names());
  return Moment{*std::move(state_a), std::move(aligned), std::move(pairing)};
}

std::optional<bool> RunPair::are_equal_at(Tick tick) {
  std::optional<Moment> now = moment_at(tick, nullptr);
  if (!now) return {};
  if (is_filtered()) {
    const auto [poses_a, poses_b] = compared_poses(now->a, now->b, now->pairing);
    if (!same_rows(poses_a, poses_b) || !edits_in(*now).empty()) return false;
  } else if (first_differing_row(now->a, now->b)) {
    return false;
  } else if (!is_whole(now->a)) {
    const Result<RunTick> of_a = runs_[0]->at(tick);
    const Result<RunTick> of_b = runs_[1]->at(tick);
    const std::optional<bool> by_hashes =
        of_a && of_b ? have_equal_states(*of_a, *of_b) : std::nullopt;
    if (by_hashes != true) return by_hashes;
  }
  pairing_ = std::move(now->pairing);
  ids_when_equal_ = now->a.world.next_ids;
  return true;
}

std::vector<Difference> RunPair::pose_differences_at(Tick tick) {
  const std::optional<Moment> now = moment_at(tick, &pairing_);
  if (!now) return {};
  const auto [poses_a, poses_b] = compared_poses(now->a, now->b, now->pairing);
  std::vector<Difference> differences = pose_differences(poses_a, poses_b);
  for (Difference& difference : differences) now->pairing.label(difference, names());
  return differences;
}

std::vector<Edit> RunPair::edits_in(const Moment& moment) const {
  std::vector<Edit> edits = find_edits(moment.a, moment.b, ids_when_equal_);
  moment.pairing.keep_compared(edits);
  moment.pairing.label(edits, names());
  return edits;
}

std::vector<Edit> RunPair::edits_at(Tick tick) {
  const std::optional<Moment> now = moment_at(tick, &pairing_);
  return now ? edits_in(*now) : std::vector<Edit>();
}

std::optional<Difference> RunPair::likeliest_difference_at(Tick tick) {
  const std::optional<Moment> now = moment_at(tick, &pairing_);
  if (!now) return {};
  if (const std::vector<Edit> edits = edits_in(*now); !edits.empty()) return edits[0].difference;
  std::optional<Difference> row =
      is_filtered() ? std::nullopt : first_differing_row(now->a, now->b);
  if (row) now->pairing.label(*row, names());
  return row;
}

/// Both players must be at the sides' tick, if they can be. Only a step shows whether it replays.
void RunPair::choose_stepping(std::array<TickStart, 2>& sides) {
  for (Player* side : {&a, &b})
    if (side->is_on_track() && side->recording().header().poses) static_cast<void>(side->step());
  if (!a.simulation().is_following() && !b.simulation().is_following()) return;
  sides[0].stepping = a.recording().header().poses ? Stepping::Followed : Stepping::Impossible;
  sides[1].stepping = b.recording().header().poses ? Stepping::Followed : Stepping::Impossible;
}

Result<std::optional<InputDifference>> RunPair::input_difference_at(Tick tick) {
  a.ticks().read_poses();
  b.ticks().read_poses();
  RWD_LET(step_a, a.ticks().step_from(tick));
  RWD_LET(step_b, b.ticks().step_from(tick));
  // Reaching the tick loads other blocks, so the inputs are copied first.
  std::array sides{TickStart{step_a.input}, TickStart{step_b.input}};
  const bool are_same = !first_difference(sides[0].input, sides[1].input);
  if (keeps_ids() && are_same) return std::optional<InputDifference>();
  sides[0].state = state_at(a, tick);
  sides[1].state = state_at(b, tick);
  std::array notes{a.simulation().notes(), b.simulation().notes()};
  const std::array scenes{a.scene(), b.scene()};
  choose_stepping(sides);
  Pairing pairing = pairing_;
  // Without both states, nothing can be paired. The ids are then the best guess.
  if ((!sides[0].state || !sides[1].state) &&
      a.recording().first_tick() == b.recording().first_tick())
    pairing = Pairing();
  if (pairing.keeps_ids()) {
    if (are_same) return std::optional<InputDifference>();
    // On one and the same state, the inputs alone make the difference.
    sides[0].state = sides[1].state = sides[sides[0].state ? 0 : 1].state;
  }

  for (const std::size_t side : {0, 1})
    if (const std::optional<Notes>& news = sides.at(side).input.notes)
      merge_notes(notes.at(side), *news);
  const SideNames with_newcomers{names_in(scenes[0], notes[0]), names_in(scenes[1], notes[1])};
  const bool resyncs = std::ranges::any_of(sides, [](const TickStart& side) {
    return side.input.game && side.input.game->edits.from_nothing;
  });
  std::optional<InputDifference> found =
      input_difference(std::move(sides), pairing, with_newcomers);
  if (resyncs) pairing_ = pairing;
  if (found) pairing.label(found->edits, with_newcomers);
  return found;
}

}  // namespace rwd
