#include "rwd/rollback.h"

#include "ring/ring.h"

namespace rwd {

Rollback::Rollback(WorldRef world, Game& game, RollbackOptions options)
    : ring_(std::make_unique<RollbackRing>(world, game, options)) {}
Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

Result<> Rollback::advance() {
  return ring_->enter([&] { return ring_->advance(); });
}

Result<> Rollback::rewind_to(Tick target) {
  return ring_->enter([&] { return ring_->rewind_to(target); });
}

Result<> Rollback::confirm(Tick tick) {
  return ring_->enter([&] { return ring_->confirm(tick); });
}

bool Rollback::first_time(std::uint64_t key) { return ring_->first_time(key); }

void Rollback::hear_anew() { ring_->hear_anew(); }

Result<> Rollback::resimulate_from(Tick from) {
  return ring_->enter_present(LookForEdits::Everywhere,
                              [&] { return ring_->resimulate_from(from); });
}

Result<> Rollback::reset(const Snapshot& snapshot, Tick at) {
  return ring_->enter([&] { return ring_->reset(snapshot, at); });
}

Result<> Rollback::sync_test(Tick ticks) {
  return ring_->enter_present(LookForEdits::Everywhere, [&] { return ring_->sync_test(ticks); });
}

Snapshot Rollback::snapshot(Tick at) {
  Result<Snapshot> made = ring_->enter_present(ring_->if_present(at, LookForEdits::Everywhere),
                                               [&] { return ring_->snapshot(at); });
  if (made) return *std::move(made);
  Snapshot failed;
  SnapshotContent::start(failed).error = made.error();
  return failed;
}

Result<std::uint64_t> Rollback::checksum(Tick at) {
  return ring_->enter_present(ring_->if_present(at, LookForEdits::WhereCheap),
                              [&] { return ring_->checksum(at); });
}

Result<std::uint64_t> Rollback::digest(Tick at) {
  return ring_->enter_present(ring_->if_present(at, LookForEdits::WhereCheap),
                              [&] { return ring_->digest(at); });
}

Tick Rollback::tick() const { return ring_->tick(); }
Tick Rollback::oldest_tick() const { return ring_->oldest_tick(); }
Tick Rollback::newest_tick() const { return ring_->newest_tick(); }

bool Rollback::resimulating() const { return ring_->is_resimulating(); }

}  // namespace rwd
