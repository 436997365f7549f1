// Two peers play on Box2D 3 with rollback, record the match, and compare checksums.
//
//   rwd-duel HOST.rwd GUEST.rwd [--no-bug]
//
// The bug: from tick 150 on, shots have a little more recoil in the guest's game. The checksums
// notice it, and `rewind-cli diff HOST.rwd GUEST.rwd` names it.

#include <inttypes.h>
#include <rwd/c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

enum { TICKS = 240, LAG_TICKS = 4, FIRST_BUGGY_TICK = 150 };

typedef struct Peer {
  int player;
  bool has_bug;
  rwd_tick inputs_heard;  ///< It has the other player's inputs for the ticks before this.
  State state;
  b2WorldId world;
  rwd_rollback* ring;
  rwd_recorder* recorder;
} Peer;

static void must(rwd_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "duel: %s\n", rwd_error_message(error));
  exit(2);
}

/// Stands in for a person at the keys.
static int input_of(int player, rwd_tick tick) {
  const rwd_tick time = tick + 17 * (rwd_tick)player;
  const int run = (time / 40 + player) % 2 == 0 ? RIGHT : LEFT;
  return run | (time % 70 == 30 ? JUMP : 0) | (time % 45 == 20 ? SHOOT : 0);
}

/// Where it has not heard the other player yet, it guesses that they do nothing.
static void update(void* user, rwd_tick tick) {
  Peer* peer = user;
  int inputs[PLAYERS];
  for (int player = 0; player < PLAYERS; ++player)
    inputs[player] =
        player == peer->player || tick < peer->inputs_heard ? input_of(player, tick) : 0;
  apply_inputs(peer->world, &peer->state, inputs,
               peer->has_bug && tick >= FIRST_BUGGY_TICK ? 1.001F : 1);
  must(rwd_recorder_step(peer->recorder, 1.0F / 60, 4));
}

static void save(void* user, rwd_bytes* blob) {
  *blob = (rwd_bytes){&((Peer*)user)->state, sizeof(State)};
}

/// The handles in the state are valid again, so there is nothing to mend.
static void load(void* user, const void* blob, size_t size, const rwd_change* changes,
                 size_t count) {
  (void)changes;
  (void)count;
  memcpy(&((Peer*)user)->state, blob, size);
}

static void join(Peer* peer, const char* path) {
  const b2WorldDef def = b2DefaultWorldDef();
  peer->world = b2CreateWorld(&def);
  build_level(peer->world, &peer->state);
  must(rwd_rollback_create(peer->world, &(rwd_game){peer, update, save, load}, NULL, &peer->ring));
  must(rwd_recorder_create_for_ring(peer->ring, path, &(rwd_recorder_options){.name = "duel"},
                                    &peer->recorder));
}

/// Plays a frame, in which one late input arrives. Returns the checksum of the tick that is now
/// final.
static uint64_t play_frame(Peer* peer, rwd_tick frame) {
  must(rwd_rollback_advance(peer->ring));
  if (frame >= LAG_TICKS) {
    must(rwd_rollback_resimulate_from(peer->ring, peer->inputs_heard++));
    must(rwd_rollback_confirm(peer->ring, peer->inputs_heard));
  }
  uint64_t checksum = 0;
  must(rwd_rollback_checksum(peer->ring, peer->inputs_heard, &checksum));
  return checksum;
}

static void leave(Peer* peer) {
  must(rwd_recorder_close(peer->recorder));
  must(rwd_recorder_free(peer->recorder));
  must(rwd_rollback_free(peer->ring));
  b2DestroyWorld(peer->world);
}

int main(int argc, char** argv) {
  if (argc < 3 || argc > 4 || (argc == 4 && strcmp(argv[3], "--no-bug") != 0)) {
    fputs("Usage: rwd-duel HOST.rwd GUEST.rwd [--no-bug]\n", stderr);
    return 2;
  }
  Peer host = {.player = 0};
  Peer guest = {.player = 1, .has_bug = argc == 3};
  join(&host, argv[1]);
  join(&guest, argv[2]);
  rwd_tick desync = -1;
  uint64_t checksum = 0;
  for (rwd_tick frame = 0; host.inputs_heard < TICKS; ++frame) {
    checksum = play_frame(&host, frame);
    if (play_frame(&guest, frame) != checksum && desync < 0) desync = host.inputs_heard;
  }
  leave(&host);
  leave(&guest);
  if (desync >= 0) {
    printf("DUEL_FAIL reason=desync tick=%" PRId64 "\n", desync);
    return 1;
  }
  printf("DUEL_PASS ticks=%d checksum=%016" PRIx64 "\n", TICKS, checksum);
  return 0;
}
