// Sends a world through bytes into another, and checks that the two go on alike.

#include <rwd/c.h>
#include <stdio.h>
#include <stdlib.h>

b2World* world_create(void);
void world_destroy(b2World* world);
void world_step(b2World* world, float push);

static void check(rwd_error* error) {
  if (error == NULL) return;
  puts(rwd_error_message(error));
  exit(1);
}

static void update(void* world, rwd_tick tick) { world_step(world, (float)(tick % 7)); }

static rwd_rollback* ring_of(b2World* world) {
  const rwd_game game = {.user = world, .update = update};
  rwd_rollback* ring = NULL;
  check(rwd_rollback_create(world, &game, &(rwd_rollback_options){.window_ticks = 20}, &ring));
  return ring;
}

static rwd_snapshot* through_bytes(rwd_snapshot* snapshot) {
  rwd_bytes bytes;
  rwd_snapshot* copy = NULL;
  check(rwd_snapshot_to_bytes(snapshot, &bytes));
  check(rwd_snapshot_from_bytes(bytes.data, bytes.size, &copy));
  check(rwd_snapshot_free(snapshot));
  return copy;
}

int main(void) {
  b2World* worlds[2] = {world_create(), world_create()};
  rwd_rollback* rings[2] = {ring_of(worlds[0]), ring_of(worlds[1])};
  for (int i = 0; i < 60; ++i) check(rwd_rollback_advance(rings[0]));

  rwd_snapshot* snapshot = NULL;
  check(rwd_rollback_snapshot(rings[0], 45, &snapshot));
  snapshot = through_bytes(snapshot);
  check(rwd_rollback_reset(rings[1], snapshot, 45));
  check(rwd_snapshot_free(snapshot));
  for (int i = 45; i < 60; ++i) check(rwd_rollback_advance(rings[1]));

  uint64_t checksums[2];
  for (int i = 0; i < 2; ++i) {
    check(rwd_rollback_checksum(rings[i], 60, &checksums[i]));
    check(rwd_rollback_free(rings[i]));
    world_destroy(worlds[i]);
  }
  puts(checksums[0] == checksums[1] ? "in sync" : "out of sync");
  return 0;
}
