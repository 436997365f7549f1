#include "box2d3/run/followed_run.h"

#include "math/trigonometry.h"
#include "run/patch.h"

#include "box2d3/run/figures.h"
#include "box2d3/run/followed_causes.h"
#include "box2d3/run/follower.h"
#include "box2d3/state/differences.h"
#include "recorded/recording_run.h"

namespace rwd::box2d3 {
namespace {

/// Adds an event for each body that only the first moment has.
void add_events(EventKind kind, Tick tick, const Moment& with, const Moment& without,
                std::vector<NamedEvent>& events) {
  for (Id id = 1; id <= with.seen.bodies.size(); ++id) {
    const SeenBody* body = find_body(with.seen, id);
    const SeenBody* other = find_body(without.seen, id);
    if (body != nullptr && (other == nullptr || other->body.generation != body->body.generation))
      events.push_back({{.tick = tick, .kind = kind, .body = id}, with.name_of(id)});
  }
}

class FollowedRun final : public RecordingRun {
 public:
  FollowedRun(Recording recording, std::optional<Image> whole)
      : RecordingRun(std::move(recording), whole.has_value()), whole_(std::move(whole)) {}

  Result<const Frame*> frame(Tick tick, Detail detail) override {
    frame_.events.clear();
    const std::optional<Tick> last = follower_.tick();
    if (detail != Detail::Poses && last && tick == recording().tick_after(*last)) {
      RWD_TRY(step_with_events());
    } else {
      RWD_TRY(follower_.seek(tick));
    }
    const Moment& now = follower_.now();
    poses_ = now.poses();
    for (Pose& pose : poses_)
      pose.angle = rwd_math::arc_tangent(pose.rotation.sin, pose.rotation.cos);
    RWD_LET(digest, follower_.ticks().digest_at(tick));
    frame_.tick = tick;
    frame_.digest = digest;
    frame_.poses = poses_;
    frame_.names = now.names();
    if (detail == Detail::Figures) frame_.figures = figures_of(now.seen);
    return &frame_;
  }

  [[nodiscard]] std::optional<Tick> first_unreplayed() const override {
    return recording().first_tick();
  }
  [[nodiscard]] std::vector<std::string> fingerprint_notes() const override { return {}; }

  [[nodiscard]] std::unique_ptr<CauseSearch> search_causes(WorldRun& b,
                                                           const BodyFilter& filter) override {
    const std::optional<Image>& other = dynamic_cast<FollowedRun&>(b).whole_;
    return followed_causes(*this, b, filter,
                           whole_ && other ? first_difference(*whole_, *other) : std::nullopt);
  }

 private:
  [[nodiscard]] std::uint64_t hash_in(const Keyframe& keyframe) const override {
    return keyframe.box2d3->state_hash;
  }

  [[nodiscard]] std::vector<NamedEvent> commands_in(const Input& /*input*/,
                                                    Tick /*tick*/) const override {
    return {};
  }

  Result<> step_with_events() {
    RWD_LET(step, follower_.ticks().step_from(*follower_.tick()));
    if (!has_input(step.input)) return follower_.step();
    const Moment before{{.bodies = follower_.now().seen.bodies},
                        {.names = follower_.now().notes.names}};
    RWD_TRY(follower_.step());
    add_events(EventKind::Removal, *follower_.tick(), before, follower_.now(), frame_.events);
    add_events(EventKind::Spawn, *follower_.tick(), follower_.now(), before, frame_.events);
    return {};
  }

  std::optional<Image> whole_;
  Follower follower_{recording()};
  std::vector<Pose> poses_;
  Frame frame_;
};

}  // namespace

std::unique_ptr<WorldRun> followed_run(Recording recording, std::optional<Image> whole) {
  return std::make_unique<FollowedRun>(std::move(recording), std::move(whole));
}

}  // namespace rwd::box2d3
