#include "rwd/embed/rollback.h"

#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/identity/changes.h"
#include "snapshot/state/compare.h"
#include "snapshot/state/digest.h"
#include "snapshot/state/keyframe_store.h"
#include "snapshot/state/tables.h"

namespace rwd {

struct SavedTick {
  Tick tick = 0;
  State state;
  Identities identities;
  Buffer blob;
};

namespace {

std::optional<Difference> blob_difference(const Buffer& a, const Buffer& b) {
  const auto [ours, theirs] = std::ranges::mismatch(a, b);
  if (ours == a.end() && theirs == b.end()) return std::nullopt;
  if (ours == a.end() || theirs == b.end())
    return Difference{"blob.count", {"a", a.size()}, {"b", b.size()}};
  return Difference{fmt::format("blob[{}]", ours - a.begin()),
                    {"a", static_cast<int>(*ours)},
                    {"b", static_cast<int>(*theirs)}};
}

Result<> check_same_tick(const SavedTick& first, const SavedTick& again) {
  std::optional<Difference> difference = first_difference(first.state, again.state);
  if (!difference) difference = blob_difference(first.blob, again.blob);
  if (!difference) return {};
  Error error =
      fail(Reason::Diverged,
           "tick {} came out differently after a rollback, in {}. Look for something that "
           "`update` uses and `save` leaves out.",
           first.tick, difference->text());
  error.facts.emplace_back("tick", first.tick);
  for (const SavedTick* side : {&first, &again}) {
    if (const auto* body =
            difference->body ? find_id(side->identities.bodies, *difference->body) : nullptr) {
      error.facts.emplace_back("user_data", body->word());
      break;
    }
  }
  return with_facts(std::move(error), difference->facts());
}

}  // namespace

class Rollback::Ring {
 public:
  Ring(b2World& world, Game& game, Tick window, Tick first_tick)
      : world_(world),
        game_(game),
        window_(std::max<Tick>(window, 0)),
        tick_(first_tick),
        oldest_(first_tick) {}

  /// Runs `work` once the first tick is saved, and refuses to be entered from inside it.
  template <class Work>
  auto enter(Work work) -> decltype(work()) {
    if (busy_)
      return fail(Reason::Usage,
                  "a Rollback cannot be called from the game's update, save or load.");
    RWD_TRY(check_between_steps(world_));
    if (saved_.size() == 0) float_mode_ = current_float_mode();
    RWD_TRY(check_float_mode(float_mode_));
    const std::unique_ptr<bool, void (*)(bool*)> leave(&(busy_ = true),
                                                       [](bool* busy) { *busy = false; });
    if (saved_.size() == 0) {
      RWD_TRY(stage());
      saved_.commit();
    }
    return work();
  }

  /// Makes the next tick and saves it. In a sync test, `verdict` gets the first difference from
  /// what was saved for that tick before.
  Result<> update(Result<>* verdict = nullptr) {
    game_.update(tick_++);
    RWD_TRY(stage());
    if (verdict != nullptr && *verdict) *verdict = check_float_mode(float_mode_);
    if (verdict != nullptr && *verdict)
      *verdict = check_same_tick(*saved_.at_or_before(tick_), saved_.stage());
    saved_.commit();
    oldest_ = std::max(oldest_, tick_ - window_);
    saved_.forget_before(oldest_);
    return {};
  }

  Result<const SavedTick*> find(Tick at) {
    const SavedTick* saved = at <= tick_ ? saved_.at_or_before(at) : nullptr;
    if (saved != nullptr && saved->tick == at) return saved;
    return fail(Reason::Usage, "tick {} is not in the window, which has ticks {} to {}.", at,
                oldest_, tick_);
  }

  Result<std::uint64_t> digest(Tick at) {
    RWD_LET(saved, find(at));
    read_poses(saved->state, poses_);
    return digest_of(poses_);
  }

  /// The later ticks stay until they are replaced or forgotten.
  Result<> load(Tick target) {
    RWD_LET(saved, find(target));
    RWD_TRY(tracker_.restore(world_, saved->state, saved->identities));
    list_changes(tracker_, saved->identities, changes_);
    tick_ = target;
    game_.load(saved->blob, changes_);
    return {};
  }

  Result<> rewind_to(Tick target) {
    RWD_TRY(load(target));
    saved_.forget_after(target);
    return {};
  }

  Result<> resimulate_from(Tick from, Result<>* verdict = nullptr) {
    const Tick present = tick_;
    RWD_TRY(load(from));
    while (tick_ < present) RWD_TRY(update(verdict));
    return verdict != nullptr ? *verdict : Result<>();
  }

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Tick oldest_tick() const { return oldest_; }
  [[nodiscard]] Identities& identities() { return tracker_.identities(); }

 private:
  Result<> stage() {
    SavedTick& saved = saved_.stage();
    saved.tick = tick_;
    RWD_TRY(tracker_.capture(world_, saved.state));
    copy_with_room(tracker_.identities().bodies, saved.identities.bodies);
    copy_with_room(tracker_.identities().fixtures, saved.identities.fixtures);
    copy_with_room(tracker_.identities().joints, saved.identities.joints);
    saved.blob.clear();
    game_.save(saved.blob);
    return {};
  }

  template <class T>
  static void copy_with_room(const std::vector<T>& from, std::vector<T>& to) {
    make_room(to, from.size());
    to = from;
  }

  b2World& world_;
  Game& game_;
  Tick window_;
  Tick tick_;
  Tick oldest_;
  bool busy_ = false;
  FloatMode float_mode_;  // That of the first call. Any mode works if it never changes.
  Tracker tracker_{recognition::rollback};
  KeyframeStore<SavedTick> saved_;
  Changes changes_;
  std::vector<Pose> poses_;  // Kept for its memory.
};

Rollback::Rollback(b2World& world, Game& game, Tick window_ticks, Tick first_tick)
    : ring_(std::make_unique<Ring>(world, game, window_ticks, first_tick)) {}
Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

Result<> Rollback::advance() {
  return ring_->enter([&] { return ring_->update(); });
}

Result<> Rollback::rewind_to(Tick target) {
  return ring_->enter([&] { return ring_->rewind_to(target); });
}

Result<> Rollback::resimulate_from(Tick from) {
  return ring_->enter([&] { return ring_->resimulate_from(from); });
}

Result<> Rollback::sync_test(Tick ticks) {
  return ring_->enter([&]() -> Result<> {
    if (ticks < 1 || tick() == oldest_tick())
      return fail(Reason::Usage,
                  "the sync test has no tick to simulate again. Call it after advance.");
    Result<> verdict;
    return ring_->resimulate_from(tick() - std::min(ticks, tick() - oldest_tick()), &verdict);
  });
}

Result<std::uint64_t> Rollback::digest(Tick at) {
  return ring_->enter([&] { return ring_->digest(at); });
}

Tick Rollback::tick() const { return ring_->tick(); }
Tick Rollback::oldest_tick() const { return ring_->oldest_tick(); }
void Rollback::forget(const b2Body* body) { forget_object(ring_->identities().bodies, body); }
void Rollback::forget(const b2Fixture* fixture) {
  forget_object(ring_->identities().fixtures, fixture);
}
void Rollback::forget(const b2Joint* joint) { forget_object(ring_->identities().joints, joint); }

}  // namespace rwd
