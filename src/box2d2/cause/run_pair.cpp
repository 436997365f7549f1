#include "box2d2/cause/run_pair.h"

#include "base/fail.h"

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

void label_edits(std::vector<Edit>& edits, const Pairing& pairing,
                 const std::array<BodyNames, 2>& names) {
  for (Edit& edit : edits) {
    pairing.label(edit.difference, names);
    for (Id& body : edit.moving_bodies) body = Pairing::shown_id(body);
  }
}

}  // namespace

RunPair::RunPair(const Recording& recording_a, const Recording& recording_b,
                 const BodyFilter& filter)
    : a(recording_a), b(recording_b), filter_(filter), pairing_(new_pairing()) {}

Tick RunPair::first_tick() const {
  return std::max(a.recording().first_tick(), b.recording().first_tick());
}

Tick RunPair::common_tick_from(Tick from) const {
  for (Tick earlier = -1; from != earlier;) {
    earlier = from;
    for (const Player* side : {&a, &b}) from = side->recording().tick_after(from - 1);
  }
  return from;
}

Pairing RunPair::new_pairing() const {
  const Header& header_a = a.recording().header();
  const Header& header_b = b.recording().header();
  const bool are_peers = header_a.ring && header_b.ring;
  const bool are_named =
      !a.simulation().notes().names.empty() && !b.simulation().notes().names.empty();
  if (filter_.is_empty()) return are_peers || are_named ? Pairing::by_age() : Pairing::by_id();
  return Pairing::by_name(filter_, !are_peers || header_a.first_tick == header_b.first_tick);
}

std::array<BodyNames, 2> RunPair::names() const {
  return {{{a.scene(), a.simulation().notes()}, {b.scene(), b.simulation().notes()}}};
}

void RunPair::label(Difference& difference) const { pairing_.label(difference, names()); }

bool RunPair::reach(Player& player, Tick tick) {
  if (!player.recording().playable() || !player.recording().has(tick)) return false;
  const Result<SeekStats> sought = player.seek(tick);
  if (!sought && !is_verdict(sought.error().reason)) read_error_ = sought.error();
  return static_cast<bool>(sought);
}

std::optional<State> RunPair::state_at(Player& player, Tick tick) {
  State state;
  if (reach(player, tick) && player.simulation().world().capture(state)) return state;
  return {};
}

std::optional<RunPair::Moment> RunPair::moment_at(Tick tick, const Pairing* so_far) {
  std::optional<State> state_a = state_at(a, tick);
  std::optional<State> state_b = state_a ? state_at(b, tick) : std::nullopt;
  if (!state_b) return {};
  if (is_game(a) != is_game(b)) copy_scenario_settings(*state_a, *state_b);
  Pairing pairing = so_far != nullptr ? *so_far : new_pairing();
  State aligned = pairing.align(*state_a, *state_b, names());
  return Moment{*std::move(state_a), std::move(aligned), std::move(pairing)};
}

Result<RunPair::Poses> RunPair::poses_at(Tick tick) {
  for (Player* side : {&a, &b}) {
    RWD_TRY(side->recording().playable());
    RWD_TRY(side->seek(tick));
  }
  std::optional<Moment> now = moment_at(tick, nullptr);
  if (!now) return fail(Reason::BadInput, "tick {} cannot be captured", tick);
  return Poses{compared_poses(now->a, now->b, now->pairing), std::move(now->pairing)};
}

std::optional<bool> RunPair::are_equal_at(Tick tick) {
  std::optional<Moment> now = moment_at(tick, nullptr);
  if (!now) return {};
  if (is_filtered()) {
    const auto [poses_a, poses_b] = compared_poses(now->a, now->b, now->pairing);
    if (!same_rows(poses_a, poses_b) || !edits_in(*now).empty()) return false;
  } else if (first_differing_row(now->a, now->b)) {
    return false;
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
  label_edits(edits, moment.pairing, names());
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

Result<std::optional<InputDifference>> RunPair::input_difference_at(Tick tick) {
  RWD_LET(step_a, a.ticks().step_from(tick));
  RWD_LET(step_b, b.ticks().step_from(tick));
  // Reaching the tick loads other blocks, so the inputs are copied first.
  std::array sides{TickStart{step_a.input}, TickStart{step_b.input}};
  const bool are_same = !first_difference(sides[0].input, sides[1].input);
  if (keeps_ids() && are_same) return std::optional<InputDifference>();
  sides[0].state = state_at(a, tick);
  sides[1].state = state_at(b, tick);
  Pairing pairing = pairing_;
  // Without both states, nothing can be paired. The ids are then the best guess.
  if ((!sides[0].state || !sides[1].state) &&
      a.recording().first_tick() == b.recording().first_tick())
    pairing = Pairing::by_id();
  if (pairing.keeps_ids()) {
    if (are_same) return std::optional<InputDifference>();
    // On one and the same state, the inputs alone make the difference.
    sides[0].state = sides[1].state = sides[sides[0].state ? 0 : 1].state;
  }

  std::array notes{a.simulation().notes(), b.simulation().notes()};
  for (const std::size_t side : {0, 1})
    if (const std::optional<Notes>& news = sides.at(side).input.notes)
      merge_notes(notes.at(side), *news);
  const std::array<BodyNames, 2> with_newcomers{{{a.scene(), notes[0]}, {b.scene(), notes[1]}}};
  const bool resyncs = std::ranges::any_of(sides, [](const TickStart& side) {
    return side.input.game && side.input.game->edits.from_nothing;
  });
  std::optional<InputDifference> found =
      input_difference(std::move(sides), pairing, with_newcomers);
  if (resyncs) pairing_ = pairing;
  if (found) label_edits(found->edits, pairing, with_newcomers);
  return found;
}

}  // namespace rwd
