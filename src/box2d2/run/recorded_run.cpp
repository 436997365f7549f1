#include "box2d2/run/recorded_run.h"

#include "base/fail.h"
#include "box2d2/cause/replayed_causes.h"
#include "box2d2/replay/player.h"
#include "box2d2/run/frame_maker.h"
#include "box2d2/state/state_hash.h"

#include "recorded/recording_run.h"

namespace rwd {
namespace {

class RecordedRun final : public RecordingRun {
 public:
  RecordedRun(Recording recording, bool is_snapshot)
      : RecordingRun(std::move(recording), is_snapshot) {
    player_.allow_following();
  }

  Result<const Frame*> frame(Tick tick, Detail detail) override {
    std::vector<NamedEvent> events;
    if (detail != Detail::Poses && player_.is_on_track() &&
        tick == recording().tick_after(player_.tick())) {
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
    return rwd::fingerprint_notes(recording());
  }

  [[nodiscard]] std::unique_ptr<CauseSearch> search_causes(WorldRun& b,
                                                           const BodyFilter& filter) override {
    return replayed_causes(*this, b, filter);
  }

 private:
  [[nodiscard]] std::uint64_t hash_in(const Keyframe& keyframe) const override {
    return recording().header().summed_hashes ? hash_of(keyframe.state)
                                              : chained_hash_of(keyframe.state);
  }

  [[nodiscard]] std::vector<NamedEvent> commands_in(const Input& input, Tick tick) const override {
    std::vector<Event> events;
    events.reserve(input.commands.size());
    for (const Command& command : input.commands)
      events.push_back({.tick = tick, .command = command});
    return name_events(events, input, player_.scene(), {});
  }

  Result<> step(std::vector<NamedEvent>& named) {
    const Tick from = player_.tick();
    const bool switches = std::ranges::binary_search(recording().index().switches, from);
    const std::optional<Scene> old_scene = switches ? player_.scene() : std::nullopt;
    std::vector<Event> events;
    RWD_TRY(player_.step(&events));
    RWD_LET(made, player_.ticks().step_from(from));
    named = name_events(events, made.input, switches ? old_scene : player_.scene(),
                        player_.simulation().notes());
    return {};
  }

  Player player_{recording()};
  FrameMaker frames_;
};

}  // namespace

std::unique_ptr<WorldRun> recorded_run(Recording recording, bool is_snapshot) {
  return std::make_unique<RecordedRun>(std::move(recording), is_snapshot);
}

}  // namespace rwd
