#pragma once

#include <map>
#include <optional>
#include <set>

#include "support/ledger.h"
#include "support/support.h"

namespace rwd::test {

/// A ledger on a ring, with a few save slots beside it. Each restore is checked against the ledger.
struct LedgerGame final : Game {
  explicit LedgerGame(std::uint64_t seed) : ledger(seed) {}

  void update(Tick /*tick*/) override {
    ledger.churn();
    recorder ? recorder->step(1.0F / 60, 8, 3) : ledger.world.Step(1.0F / 60, 8, 3);
    ledger.churn();
  }

  void load(std::span<const std::byte> /*blob*/, const Changes& changes) override {
    ledger.expect_restored(ticks.at(ring.tick()).record, changes);
  }

  /// Advances, or goes back, or saves, or edits between updates.
  void do_something() {
    Random& random = ledger.random;
    const std::uint64_t choice = random.below(10);
    if (choice == 0) {
      slots[random.below(3)] = now();
    } else if (choice == 1) {
      ledger.churn();
    } else if (choice == 2) {
      note_tick();
      const Tick present = ring.tick();
      for (auto moves = 1 + random.below(3); moves > 0; --moves)
        must(ring.rewind_to(std::max<Tick>(ring.oldest_tick(), present - random.below(5))));
      must(ring.resimulate_from(ring.tick()));
    } else if (choice == 3 && !slots.empty()) {
      load_slot(std::next(slots.begin(), random.below(slots.size()))->second);
    } else {
      note_tick();
      must(ring.advance());
    }
    note_tick();
  }

  struct Saved {
    Snapshot snapshot;
    Ledger::Record record;
  };

  Saved now() { return {capture(ledger.world), ledger.record}; }

  void note_tick() {
    ticks[ring.tick()] = now();
    ASSERT_EQ(must(ring.checksum(ring.tick())), ticks[ring.tick()].snapshot.checksum());
  }

  void load_slot(const Saved& slot) {
    ledger.expect_restored(slot.record, must(restore(ledger.world, slot.snapshot)));
    ASSERT_EQ(outcome(compare(capture(ledger.world), slot.snapshot)), "ok");
    ticks[ring.tick()].record = ledger.record;
    restarts.insert(ring.tick());
    must(ring.advance());
  }

  Ledger ledger;
  std::map<Tick, Saved> ticks;
  std::map<std::uint64_t, Saved> slots;
  std::set<Tick> restarts;  ///< A recording keeps these ticks as they were before the slot.
  Rollback ring{ledger.world, *this, {}};
  std::optional<Recorder> recorder;
};

}  // namespace rwd::test
