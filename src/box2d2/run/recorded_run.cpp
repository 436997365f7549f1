#include "box2d2/run/recorded_run.h"

#include "base/fail.h"
#include "box2d2/cause/replayed_causes.h"
#include "box2d2/replay/player.h"
#include "box2d2/run/frame_maker.h"
#include "box2d2/state/patch.h"
#include "box2d2/state/state_hash.h"

namespace rwd {
namespace {

class RecordedRun final : public WorldRun {
 public:
  RecordedRun(Recording recording, bool is_snapshot)
      : recording_(std::move(recording)),
        header_(recording_.header()),
        about_{header_.name, is_game() ? std::nullopt : std::optional(header_.seed), header_.ring,
               is_snapshot},
        next_tick_(recording_.first_tick()) {
    player_.allow_following();
  }

  [[nodiscard]] const About& about() const override { return about_; }
  [[nodiscard]] const TickIndex& ticks() const override { return recording_; }
  [[nodiscard]] const Recording& recording() const override { return recording_; }

  Result<std::optional<RunTick>> next() override {
    if (next_tick_ > recording_.last_tick()) return std::optional<RunTick>();
    RWD_LET(stored, at(std::exchange(next_tick_, recording_.tick_after(next_tick_))));
    return std::optional(std::move(stored));
  }

  Result<RunTick> at(Tick tick) override {
    RWD_LET(result, tick == recording_.first_tick() ? first_result() : result_at(tick));
    RunTick stored{tick, result.digest};
    if (is_game()) stored.state_hash = {header_.summed_hashes ? 2 : 1, result.state_hash};
    if (!header_.ring) return stored;
    stored.digest_by_age = header_.digests_by_age ? result.digest : result.hashes.digest_by_age;
    stored.blob_hash = result.hashes.blob;
    return stored;
  }

  Result<std::uint64_t> chain_at(Tick tick) override { return reader_.chain_at(tick); }
  Result<std::vector<std::uint8_t>> blob_at(Tick tick) override { return reader_.blob_at(tick); }

  Result<Inputs> inputs_from(Tick tick) override {
    if (tick == recording_.last_tick()) return Inputs();
    RWD_LET(step, player_.ticks().step_from(tick));
    std::vector<Event> events;
    events.reserve(step.input.commands.size());
    for (const Command& command : step.input.commands)
      events.push_back({.tick = tick, .command = command});
    return Inputs{has_input(step.input), seconds_in(step.input),
                  name_events(events, step.input, player_.scene(), {})};
  }

  Result<const Frame*> frame(Tick tick, Detail detail) override {
    std::vector<NamedEvent> events;
    if (detail != Detail::Poses && player_.is_on_track() &&
        tick == recording_.tick_after(player_.tick())) {
      RWD_TRY(step(events));
    } else {
      RWD_TRY(player_.seek(tick));
    }
    RWD_LET(made, frames_.make(player_.simulation(), player_.scene(), detail));
    made->events = std::move(events);
    return made;
  }

  [[nodiscard]] std::optional<Tick> first_unreplayed() const override {
    return player_.first_unreplayed();
  }

  [[nodiscard]] std::vector<std::string> fingerprint_notes() const override {
    return rwd::fingerprint_notes(recording_);
  }

  [[nodiscard]] std::unique_ptr<CauseSearch> search_causes(WorldRun& b,
                                                           const BodyFilter& filter) override {
    return replayed_causes(*this, b, filter);
  }

 private:
  [[nodiscard]] bool is_game() const { return header_.source != Source::Commands; }

  Result<StepResult> result_at(Tick tick) {
    RWD_LET(made, reader_.step_from(tick - 1));
    return made.result;
  }

  Result<StepResult> first_result() {
    StepResult result{.digest = header_.first_digest,
                      .state_hash = header_.first_hashes.state,
                      .hashes = header_.first_hashes};
    if (!is_game() || header_.ring) return result;
    Keyframe first;
    RWD_TRY(recording_.read_keyframe(recording_.first_tick(), first));
    result.state_hash = header_.summed_hashes ? hash_of(first.state) : chained_hash_of(first.state);
    return result;
  }

  Result<> step(std::vector<NamedEvent>& named) {
    const Tick from = player_.tick();
    const bool switches = std::ranges::binary_search(recording_.index().switches, from);
    const std::optional<Scene> old_scene = switches ? player_.scene() : std::nullopt;
    std::vector<Event> events;
    RWD_TRY(player_.step(&events));
    RWD_LET(made, player_.ticks().step_from(from));
    named = name_events(events, made.input, switches ? old_scene : player_.scene(),
                        player_.simulation().notes());
    return {};
  }

  Recording recording_;
  const Header& header_;
  About about_;
  TickReader reader_{recording_};  // Beside the player's, since it never needs the poses.
  Player player_{recording_};
  FrameMaker frames_;
  Tick next_tick_;
};

}  // namespace

std::unique_ptr<WorldRun> recorded_run(Recording recording, bool is_snapshot) {
  return std::make_unique<RecordedRun>(std::move(recording), is_snapshot);
}

}  // namespace rwd
