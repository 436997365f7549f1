#include <functional>

#include "c/objects.h"

namespace rwd::c {

void HeldRing::update(Tick tick) { game_.update(game_.user, tick); }

void HeldRing::save(std::vector<std::byte>& blob) {
  rwd_bytes given{};
  if (game_.save != nullptr) game_.save(game_.user, &given);
  if (const auto bytes = bytes_given(given.data, given.size, "the blob that `save` gave")) {
    blob.assign(bytes->begin(), bytes->end());
  } else {
    blob_status_ = bytes.error();
  }
}

void HeldRing::load(std::span<const std::byte> blob, const Changes& changes) {
  if (game_.load == nullptr) return;
  list_changes(changes, changes_);
  game_.load(game_.user, blob.data(), blob.size(), changes_.data(), changes_.size());
}

namespace {

template <class T, class... Arguments>
Result<T> use_ring(const rwd_rollback* ring, auto use, Arguments... arguments) {
  RWD_LET(held, object_of<Rings>(ring, "the ring"));
  RWD_TRY(held->blob_status());
  const std::shared_ptr<void> recorder = held->recorder.lock();
  Result<T> result = std::invoke(use, held->ring, arguments...);
  RWD_TRY(held->blob_status());
  return result;
}

rwd_error* tell_ring(const char* function, rwd_rollback* ring, auto use, auto... arguments) {
  return call(function, [&] { return use_ring<void>(ring, use, arguments...); });
}

template <class T>
rwd_error* ask_ring(const char* function, const rwd_rollback* ring, T* out, auto use,
                    auto... arguments) {
  return call_for(function, out, [&] { return use_ring<T>(ring, use, arguments...); });
}

Result<RollbackOptions> options_from(const rwd_rollback_options* given) {
  RollbackOptions options;
  if (given == nullptr) return options;
  if (given->window_ticks < 0) return Error{Reason::Usage, "window_ticks is negative."};
  if (given->window_ticks != 0) options.window_ticks = given->window_ticks;
  options.first_tick = given->first_tick;
  options.fixed_scenery = given->fixed_scenery;
#if RWD_BOX2D == 3
  options.allow_workers = given->allow_workers;
#endif
  return options;
}

}  // namespace

extern "C" {

RWD_C rwd_error* rwd_rollback_create(rwd_world world, const rwd_game* game,
                                     const rwd_rollback_options* options, rwd_rollback** ring) {
  return call_for(__func__, ring, [&]() -> Result<rwd_rollback*> {
    RWD_TRY(check_given(world, "the world"));
    RWD_TRY(check_given(game, "the game"));
    if (game->update == nullptr) return Error{Reason::Usage, "the game's `update` is null."};
    RWD_LET(chosen, options_from(options));
    return Rings::add(std::make_shared<HeldRing>(world_of(world), *game, chosen));
  });
}

RWD_C rwd_error* rwd_rollback_free(rwd_rollback* ring) {
  return free_handle<Rings>(__func__, ring, "the ring");
}

RWD_C rwd_error* rwd_rollback_advance(rwd_rollback* ring) {
  return tell_ring(__func__, ring, &Rollback::advance);
}

RWD_C rwd_error* rwd_rollback_rewind_to(rwd_rollback* ring, rwd_tick target) {
  return tell_ring(__func__, ring, &Rollback::rewind_to, target);
}

RWD_C rwd_error* rwd_rollback_resimulate_from(rwd_rollback* ring, rwd_tick from) {
  return tell_ring(__func__, ring, &Rollback::resimulate_from, from);
}

RWD_C rwd_error* rwd_rollback_confirm(rwd_rollback* ring, rwd_tick tick) {
  return tell_ring(__func__, ring, &Rollback::confirm, tick);
}

RWD_C rwd_error* rwd_rollback_reset(rwd_rollback* ring, const rwd_snapshot* snapshot, rwd_tick at) {
  return tell_ring(__func__, ring, [&](Rollback& rollback) -> Result<> {
    RWD_LET(held, object_of<Snapshots>(snapshot, "the snapshot"));
    return rollback.reset(held->snapshot, at);
  });
}

RWD_C rwd_error* rwd_rollback_sync_test(rwd_rollback* ring, rwd_tick ticks) {
  return tell_ring(__func__, ring, &Rollback::sync_test, ticks);
}

RWD_C rwd_error* rwd_rollback_first_time(rwd_rollback* ring, uint64_t key, bool* is_first_time) {
  return ask_ring(__func__, ring, is_first_time, &Rollback::first_time, key);
}

RWD_C rwd_error* rwd_rollback_hear_anew(rwd_rollback* ring) {
  return tell_ring(__func__, ring, [](Rollback& rollback) {
    rollback.hear_anew();
    return Result<>();
  });
}

RWD_C rwd_error* rwd_rollback_resimulating(const rwd_rollback* ring, bool* is_resimulating) {
  return ask_ring(__func__, ring, is_resimulating, &Rollback::resimulating);
}

RWD_C rwd_error* rwd_rollback_tick(const rwd_rollback* ring, rwd_tick* tick) {
  return ask_ring(__func__, ring, tick, &Rollback::tick);
}

RWD_C rwd_error* rwd_rollback_oldest_tick(const rwd_rollback* ring, rwd_tick* tick) {
  return ask_ring(__func__, ring, tick, &Rollback::oldest_tick);
}

RWD_C rwd_error* rwd_rollback_newest_tick(const rwd_rollback* ring, rwd_tick* tick) {
  return ask_ring(__func__, ring, tick, &Rollback::newest_tick);
}

RWD_C rwd_error* rwd_rollback_snapshot(rwd_rollback* ring, rwd_tick at, rwd_snapshot** snapshot) {
  return call_for(__func__, snapshot, [&]() -> Result<rwd_snapshot*> {
    RWD_LET(made, use_ring<Snapshot>(ring, &Rollback::snapshot, at));
    return handle_of(std::move(made));
  });
}

RWD_C rwd_error* rwd_rollback_checksum(rwd_rollback* ring, rwd_tick at, uint64_t* checksum) {
  return ask_ring(__func__, ring, checksum, &Rollback::checksum, at);
}

RWD_C rwd_error* rwd_rollback_digest(rwd_rollback* ring, rwd_tick at, uint64_t* digest) {
  return ask_ring(__func__, ring, digest, &Rollback::digest, at);
}

}  // extern "C"
}  // namespace rwd::c
