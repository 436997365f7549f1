#include "box2d3/run/followed_causes.h"

#include "file/fingerprint.h"
#include "file/notes.h"
#include "run/patch.h"

#include "box2d3/run/comparison.h"
#include "recorded/causes.h"

namespace rwd::box2d3 {
namespace {

/// Waking a body is a side effect of giving it a velocity, but putting one to sleep is a call.
void drop_velocities_of_the_put_to_sleep(std::vector<Edit>& edits,
                                         std::span<const SeenBody> before) {
  std::set<std::optional<Id>> asleep;
  for (const Edit& edit : edits) {
    const std::optional<Id> body = edit.difference.body;
    if (edit.difference.field == "awake" && *body <= before.size() && before[*body - 1].awake)
      asleep.insert(body);
  }
  std::erase_if(edits, [&](const Edit& edit) {
    return edit.rank == Edit::Rank::Motion && asleep.contains(edit.difference.body);
  });
}

/// Where the sides have put different bodies in one slot, their names say more than their fields.
void name_other_newcomers(std::vector<Edit>& edits, std::span<const SeenBody> before,
                          const std::array<Moment, 2>& sides) {
  for (const Edit& edit : edits) {
    const Id id = edit.difference.body.value_or(0);
    const std::array now{find_body(sides[0].seen, id), find_body(sides[1].seen, id)};
    if (now[0] == nullptr || now[1] == nullptr || sides[0].name_of(id) == sides[1].name_of(id))
      continue;
    const auto is_new = [&](const SeenBody* body) {
      return id > before.size() || before[id - 1].body.generation != body->body.generation;
    };
    if (std::ranges::none_of(now, is_new)) continue;
    edits.insert(edits.begin(),
                 {{"name", {"a", sides[0].name_of(id)}, {"b", sides[1].name_of(id)}, {}, id},
                  Edit::Rank::BodyExists});
    return;
  }
}

class FollowedCauses final : public CauseSearch {
 public:
  FollowedCauses(WorldRun& a, WorldRun& b, const BodyFilter& filter,
                 std::optional<Difference> hidden)
      : runs_{&a, &b},
        a_(a.recording()),
        b_(b.recording()),
        pairing_(filter.is_empty() ? BodyPairing() : BodyPairing(a, b, {}, filter)),
        hidden_(filter.is_empty() ? std::move(hidden) : std::nullopt) {}

  Result<HiddenTick> find_hidden_tick(Tick last, const Progress& progress) override {
    for (Tick tick = common_tick_from(a_.recording(), b_.recording(), first_tick()); tick <= last;
         tick = common_tick_from(a_.recording(), b_.recording(), tick + 1)) {
      RWD_LET(are_equal, are_equal_at(tick));
      if (!are_equal) return HiddenTick{tick};
      RWD_TRY(progress(tick, last));
    }
    return HiddenTick();
  }

  Result<Divergence> find_divergence(Tick tick) override {
    Divergence found{.tick = tick, .values_tick = tick};
    found.workers = std::max(a_.recording().header().workers, b_.recording().header().workers);
    const Tick start =
        std::max(a_.recording().start_of_stretch(tick), b_.recording().start_of_stretch(tick));
    RWD_LET(parted, find_parting(start, tick));
    if (parted < tick) {
      found.hidden_tick = parted;
      found.hidden = likeliest_difference_at(parted);
    }
    if (parted > start) {
      RWD_TRY(find_input(parted, found));
    } else if (start == a_.recording().first_tick() && start == b_.recording().first_tick()) {
      found.cause = Cause::Scene;
      found.scene_difference = likeliest_difference_at(start);
    }
    RWD_LET(now, compare_at(tick));
    found.values = now.pose_differences();
    put_the_likeliest_first(found, [&now] { return now.edits(); });
    if (!found.headline) found.headline = likeliest_difference_at(tick);
    RWD_TRY(compare_attachments(a_.ticks(), b_.ticks(), found));
    return found;
  }

  std::optional<Difference> likeliest_difference_at(Tick tick) override {
    const Result<Comparison> now = compare_at(tick);
    const std::vector<Edit> edits = now ? now->edits() : std::vector<Edit>();
    return edits.empty() ? hidden_ : edits[0].difference;
  }

  std::vector<Difference> pose_differences_at(Tick tick) override {
    const Result<Comparison> now = compare_at(tick);
    return now ? now->pose_differences() : std::vector<Difference>();
  }

  [[nodiscard]] std::string fingerprint_differences_at(Tick /*tick*/) const override {
    return fingerprint_differences(a_.recording().header().fingerprint,
                                   b_.recording().header().fingerprint);
  }

 private:
  [[nodiscard]] Tick first_tick() const {
    return std::max(a_.recording().first_tick(), b_.recording().first_tick());
  }

  /// It is valid until a follower moves.
  Result<Comparison> compare_at(Tick tick) {
    RWD_TRY(a_.seek(tick));
    RWD_TRY(b_.seek(tick));
    return Comparison(a_.now(), b_.now(), pairing_);
  }

  Result<bool> are_equal_at(Tick tick) {
    if (pairing_.is_filtered()) {
      RWD_LET(now, compare_at(tick));
      return now.edits().empty();
    }
    RWD_LET(a, runs_[0]->at(tick));
    RWD_LET(b, runs_[1]->at(tick));
    return a.digest == b.digest && have_equal_states(a, b).value_or(true);
  }

  /// The first of the ticks that differ up to `tick`, which does.
  Result<Tick> find_parting(Tick start, Tick tick) {
    Tick parted = start;
    for (Tick each = start; each < tick; ++each) {
      RWD_LET(are_equal, are_equal_at(each));
      if (are_equal) parted = each + 1;
    }
    return parted;
  }

  /// Hidden state may differ for many ticks without effect, and then the last input is the cause.
  Result<> find_input(Tick parted, Divergence& found) {
    for (const Tick from : {found.tick - 1, parted - 1}) {
      RWD_LET(edits, edits_from(from));
      InputDifference input{std::move(edits)};
      if (input.edits.empty() || (from >= parted && !moves_a_body(input))) continue;
      found.cause = Cause::Input;
      found.input = std::move(input);
      found.input_tick = from;
      return {};
    }
    found.lacks_callbacks = true;
    if (!pairing_.is_filtered()) found.cause = found.workers > 1 ? Cause::Workers : Cause::Step;
    return {};
  }

  /// Goes through a tick step by step, up to the first edits or arguments that differ. What comes
  /// after a step that has differed by itself is no cause.
  Result<std::vector<Edit>> edits_from(Tick tick) {
    RWD_LET(before, compare_at(tick));
    std::vector<Edit> known = before.edits();
    const bool were_alike = known.empty();
    std::array sides{a_.now(), b_.now()};
    RWD_LET(made_a, a_.ticks().step_from(tick));
    RWD_LET(made_b, b_.ticks().step_from(tick));
    if (made_a.input.notes) merge_notes(sides[0].notes, *made_a.input.notes);
    if (made_b.input.notes) merge_notes(sides[1].notes, *made_b.input.notes);
    std::array steps{steps_of(made_a.input), steps_of(made_b.input)};
    const GameStep idle{.only_edits = true};
    align_resyncs(steps, idle);
    for (std::size_t i = 0; i < steps[0].size(); ++i) {
      const std::vector<SeenBody> bodies_before = sides[0].seen.bodies;
      for (const std::size_t side : {0, 1})
        RWD_TRY(apply_patch(steps[side][i]->edits, sides[side].seen));
      std::vector<Edit> edits = Comparison(sides[0], sides[1], pairing_).edits();
      drop_known(edits, known);
      drop_velocities_of_the_put_to_sleep(edits, bodies_before);
      if (!pairing_.is_filtered()) name_other_newcomers(edits, bodies_before, sides);
      for (Edit& argument :
           step_differences(*steps[0][i], *steps[1][i], made_a.input, made_b.input)) {
        if (argument.difference.field == "velocity_iterations")
          argument.difference.field = "sub_steps";
        edits.push_back(std::move(argument));
      }
      if (!edits.empty()) return edits;
      for (const std::size_t side : {0, 1})
        RWD_TRY(apply_motion(*steps[side][i], sides[side].seen));
      known = Comparison(sides[0], sides[1], pairing_).edits();
      if (were_alike && !known.empty()) break;
    }
    return std::vector<Edit>();
  }

  /// Gives both as many steps. A resync comes in as a step of its own, which the other side may
  /// lack.
  static void align_resyncs(std::array<std::vector<const GameStep*>, 2>& steps,
                            const GameStep& idle) {
    const auto resyncs = [](const auto& side) {
      return !side.empty() && side[0]->edits.from_nothing;
    };
    if (resyncs(steps[0]) != resyncs(steps[1])) {
      auto& other = steps[resyncs(steps[0]) ? 1 : 0];
      other.insert(other.begin(), &idle);
    }
    const std::size_t count = std::max(steps[0].size(), steps[1].size());
    for (auto& side : steps) side.resize(count, &idle);
  }

  std::array<WorldRun*, 2> runs_;
  Follower a_;
  Follower b_;
  BodyPairing
      pairing_;  // It has paired nothing: slots are used again, so each tick is paired anew.
  std::optional<Difference> hidden_;
};

}  // namespace

std::unique_ptr<CauseSearch> followed_causes(WorldRun& a, WorldRun& b, const BodyFilter& filter,
                                             std::optional<Difference> hidden) {
  return std::make_unique<FollowedCauses>(a, b, filter, std::move(hidden));
}

}  // namespace rwd::box2d3
