#include "check/sweep/eval_checks.h"

#include <bit>

#include "base/fail.h"
#include "base/text.h"
#include "box2d2/replay/player.h"
#include "box2d2/state/compare.h"
#include "check/diff/diff.h"
#include "check/recordings/oracle.h"
#include "check/recordings/record.h"
#include "check/recordings/replay.h"
#include "check/sweep/trial.h"

namespace rwd {
namespace {

Result<Applies> held(const Report& report) {
  if (report.failure) return *report.failure;
  return Applies::Yes;
}

Result<Applies> record_and_diff(const Evaluation& eval, const Scenario& scenario,
                                const std::string& name, const RunOptions& how = {}) {
  const std::string path = eval.folder + "/other.rwd";
  RWD_TRY(held(record(scenario, path,
                      {.run = how, .progress = eval.alive, .lifetime = Lifetime::Temporary})));
  return held(diff(eval.recording.path(), path,
                   {.names = {"the first run", name}, .progress = eval.alive}));
}

Result<bool> has_other_inputs(const Scenario& a, const Scenario& b, const Progress& alive) {
  Input input_a;
  Input input_b;
  for (Tick tick = 0; tick < a.ticks; ++tick) {
    input_at(a, tick, input_a);
    input_at(b, tick, input_b);
    if (first_difference(input_a, input_b)) return true;
    RWD_TRY(alive(tick, a.ticks));
  }
  return false;
}

/// The last body that a `freeze` would really freeze.
Result<std::optional<Id>> find_freezable(const Keyframe& keyframe, const Progress& alive) {
  Simulation scratch;
  for (auto body = keyframe.state.bodies.rbegin(); body != keyframe.state.bodies.rend(); ++body) {
    if (body->type == BodyType::Static) continue;
    scratch.restore(keyframe);
    RWD_LET(result,
            scratch.advance({.commands = {{.kind = CommandKind::Freeze, .target = body->id}}}));
    if (result.ignored == 0) return std::optional(body->id);
    RWD_TRY(alive(0, 0));
  }
  return std::optional<Id>();
}

Result<Keyframe> middle_of(const Evaluation& eval) {
  Player player(eval.recording);
  RWD_TRY(player.seek(eval.recording.last_tick() / 2, eval.alive));
  RWD_LET(keyframe, player.capture());
  return *keyframe;
}

/// While frozen, the body must not move, and what it parked must be what it had.
Result<> check_parking(const Keyframe& keyframe, Id id) {
  Simulation simulation;
  simulation.restore(keyframe);
  RWD_TRY(simulation.advance({.commands = {{.kind = CommandKind::Freeze, .target = id}}}));
  Keyframe after;
  RWD_TRY(simulation.capture(after));
  const BodyRow& before = *find_id(keyframe.state.bodies, id);
  const ParkedRow expected{id, before.linear_velocity, before.angular_velocity, before.mass_data,
                           before.type};
  const ParkedRow* parked = find_id(after.state.parked, id);
  const Vec2 position = find_id(after.state.bodies, id)->position;
  if (parked != nullptr && same_bits(*parked, expected) && position.x == before.position.x &&
      position.y == before.position.y) {
    return {};
  }
  return fail(Reason::Unmet, "freezing body {} at tick {} moved it, or lost its velocity or mass.",
              id, keyframe.tick);
}

}  // namespace

Result<Applies> check_expectations_hold(Evaluation& eval) {
  if (eval.expectations.empty()) return Applies::No;
  Scenario scenario = eval.scenario;
  scenario.expectations = eval.expectations;
  return held(run_for_digests(scenario, {}, eval.alive).report);
}

Result<Applies> check_run_twice(Evaluation& eval) {
  RWD_TRY(record_and_diff(eval, eval.scenario, "the second run"));
  return held(replay(eval.recording.path(), {.progress = eval.alive}));
}

Result<Applies> check_scrub_chain(Evaluation& eval) {
  const Result<SeekStats> sought =
      Player(eval.recording).seek(std::min<Tick>(120, eval.recording.last_tick()), eval.alive);
  eval.facts.push_back(sought ? Fact("scrub_restore_steps", sought->steps)
                              : Fact("scrub_restore_steps", "n/a"));
  RWD_TRY(sought);
  return record_and_diff(eval, eval.scenario, "the scrubbed run", {Interleaving::Scrub});
}

Result<Applies> check_oracle(Evaluation& eval) {
  return held(oracle(eval.recording, {.progress = eval.alive}));
}

Result<Applies> check_seed_control(Evaluation& eval) {
  // With few choices, another seed may well make the same ones, or ones with no effect.
  constexpr int tries = 4;
  Scenario other = eval.scenario;
  bool inputs_differed = false;
  for (int i = 0; i < tries; ++i) {
    ++other.seed;
    RWD_LET(has_others, has_other_inputs(eval.scenario, other, eval.alive));
    if (!has_others) continue;
    inputs_differed = true;
    const TaskResult run = run_for_digests(other, {}, eval.alive);
    if (run.report.failure) return within(fmt::format("seed {}", other.seed), *run.report.failure);
    if (chain_of(run.digests) != eval.recording.index().chain) return Applies::Yes;
  }
  if (!inputs_differed) return Applies::No;
  return fail(Reason::Unmet,
              "{} other seeds give the same chain, so the random rules have no effect. "
              "Check that the bodies they aim at can move.",
              tries);
}

Result<Applies> check_freeze(Evaluation& eval) {
  RWD_LET(middle, middle_of(eval));
  RWD_LET(body, find_freezable(middle, eval.alive));
  if (!body) return Applies::No;
  RWD_TRY(check_parking(middle, *body));
  // Before the tick's own commands, which may freeze this very body.
  Scenario paired = eval.scenario;
  paired.inputs.insert(
      std::ranges::lower_bound(paired.inputs, middle.tick, {}, &TimedCommand::tick),
      {{middle.tick, {.kind = CommandKind::Freeze, .target = *body}},
       {middle.tick, {.kind = CommandKind::Unfreeze, .target = *body}}});
  return record_and_diff(eval, paired, "the run with a freeze and an unfreeze in one tick");
}

Result<Applies> check_canary(Evaluation& eval) {
  RWD_LET(planted, middle_of(eval));
  if (planted.state.bodies.empty()) return Applies::No;
  BodyRow& body = planted.state.bodies.back();
  body.linear_velocity.x =
      std::bit_cast<float>(std::bit_cast<std::uint32_t>(body.linear_velocity.x) ^ 1U);
  RWD_TRY(
      check_is_caught(eval.recording, planted, body.id, eval.folder + "/canary.rwd", eval.alive));
  return Applies::Yes;
}

Result<> check_is_caught(const Recording& recording, const Keyframe& planted, Id body,
                         const std::string& path, const Progress& alive) {
  RWD_LET(writer, Writer::create(path, recording.header(), planted));
  RWD_TRY(writer.finish());
  const DiffReport found = diff(recording.path(), path, {.common = true, .progress = alive});
  const std::optional<Difference> named =
      found.divergence ? found.divergence->headline : std::nullopt;
  const bool diff_names_it = named && named->body == body && named->ulps == 1U;
  if (diff_names_it && !Player(recording).restore(planted)) return {};
  return fail(Reason::Unmet, "a one-bit change to body {} at tick {} went unnoticed.", body,
              planted.tick);
}

}  // namespace rwd
