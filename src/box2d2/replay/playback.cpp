#include "rwd/playback.h"

#include "base/within_memory.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/linked_build.h"
#include "box2d2/replay/playable.h"
#include "box2d2/replay/player.h"
#include "box2d2/snapshot/saved_world.h"
#include "box2d2/tape/user_data_notes.h"
#include "run/float_mode.h"

namespace rwd {

struct Playback::Impl {
  explicit Impl(Recording opened) : recording(std::move(opened)) {}

  Result<> go_to(Tick target) {
    RWD_TRY(recording.check_has(target));
    // The game's thread may have any mode. A game's recorded steps set their own.
    const ScopedFloatMode standard;
    attachment.clear();
    return arrived = within_memory([&] { return move(target); });
  }

  Result<> move(Tick target) {
    if (player.is_on_track() && target == recording.tick_after(player.tick())) {
      RWD_TRY(player.step());
    } else {
      RWD_TRY(player.seek(target));
    }
    if (target == recording.last_tick()) return {};
    RWD_LET(next, player.ticks().step_from(target));
    attachment = next.input.attachment;
    return {};
  }

  Recording recording;
  Player player{recording};
  Result<> arrived;
  std::vector<std::uint8_t> attachment;
};

Result<Playback> Playback::open(const std::string& path) {
  RWD_TRY(check_linked_box2d());
  RWD_LET(recording, Recording::open(path));
  RWD_TRY(check_playable(recording));
  auto impl = std::make_unique<Impl>(std::move(recording));
  RWD_TRY(impl->go_to(impl->recording.first_tick()));
  return Playback(std::move(impl));
}

Playback::Playback(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

Tick Playback::first_tick() const { return impl_->recording.first_tick(); }
Tick Playback::last_tick() const { return impl_->recording.last_tick(); }
Tick Playback::tick() const { return impl_->player.tick(); }

Result<> Playback::seek(Tick target) { return impl_->go_to(target); }
Result<> Playback::step() { return impl_->go_to(impl_->recording.tick_after(tick())); }

const b2World& Playback::world() const { return impl_->player.simulation().world().box2d(); }
Bytes Playback::attachment() const { return as_bytes(impl_->attachment); }

std::string_view Playback::name(const b2Body& body) const {
  const std::optional<Id> id = impl_->player.simulation().world().ids().bodies.id_of(&body);
  return id ? impl_->player.name_of(*id) : std::string_view();
}

Snapshot Playback::snapshot() const {
  if (!impl_->arrived) return snapshot_of(impl_->arrived.error());
  const Simulation& simulation = impl_->player.simulation();
  // Only what Box2D holds, without a scenario's own part of the state.
  SavedWorld saved;
  if (const Result<> captured =
          capture_state(simulation.world().box2d(), simulation.world().ids(), saved.state);
      !captured)
    return snapshot_of(captured.error());
  saved.identities = new_identities(saved.state);
  if (impl_->recording.header().ring) give_user_data(simulation.notes(), saved.identities);
  const Bytes blob = as_bytes(simulation.notes().blob);
  saved.blob.assign(blob.begin(), blob.end());
  return snapshot_of(saved, 0, std::nullopt);
}

}  // namespace rwd
