#pragma once

// Snapshots, rollback and recording for C99, C++11 and other languages' foreign calls. Each
// function is the C++ call of its name, which capture.h, rollback.h and recorder.h describe in
// full.
//
// - A function returns null if it succeeds, and otherwise an error for you to free. It gives its
//   result through its last argument. If it fails, a handle there becomes null.
// - A handle is yours from the function that makes it until its `_free`. One that is null, freed or
//   of another kind is a `usage` error. So is a world of Box2D 3 that has been destroyed. One of
//   Box2D 2 cannot be detected.
// - No exception leaves a function.

// NOLINTBEGIN(modernize-*, readability-identifier-naming)
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rwd/engine.h"

// Define RWD_C_EXPORT where Rewind is compiled into a shared library.
#ifndef RWD_C_EXPORT
#define RWD_C
#elif defined(_WIN32)
#define RWD_C __declspec(dllexport)
#else
#define RWD_C __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#if RWD_BOX2D == 3
typedef b2WorldId rwd_world;
typedef b2BodyId rwd_body;
typedef b2JointId rwd_joint;
#else
typedef b2World* rwd_world;
typedef const b2Body* rwd_body;
typedef const b2Joint* rwd_joint;
#endif

typedef struct rwd_error rwd_error;
typedef struct rwd_snapshot rwd_snapshot;
typedef struct rwd_rollback rwd_rollback;
typedef struct rwd_recorder rwd_recorder;

/// Tick T is the state after T steps.
typedef int64_t rwd_tick;

/// Bytes that stay their owner's.
typedef struct rwd_bytes {
  const void* data;
  size_t size;
} rwd_bytes;

// Errors. Their texts last until they are freed.

/// As result lines spell it, such as "usage", "damaged" or "diverged". Running out of memory is
/// "limit", and an exception from a callback "program_failed". For null it is "".
RWD_C const char* rwd_error_reason(const rwd_error* error);

/// Where, what, and what to do about it. For null it is "".
RWD_C const char* rwd_error_message(const rwd_error* error);

/// The value for a key such as "tick", "body" or "field", or null if the error has none.
RWD_C const char* rwd_error_fact(const rwd_error* error, const char* key);

/// Null does nothing, here and in each other `_free`.
RWD_C void rwd_error_free(rwd_error* error);

// Snapshots.

#if RWD_BOX2D == 3
typedef enum rwd_kind { RWD_BODY, RWD_SHAPE, RWD_JOINT } rwd_kind;

typedef union rwd_object {
  b2BodyId body;
  b2ShapeId shape;
  b2JointId joint;
} rwd_object;
typedef rwd_object rwd_old_object;
#else
typedef enum rwd_kind { RWD_BODY, RWD_FIXTURE, RWD_JOINT } rwd_kind;

typedef void* rwd_object;  ///< A b2Body, a b2Fixture or a b2Joint.
typedef const void* rwd_old_object;
#endif

/// An object that a restore has destroyed or revived.
typedef struct rwd_change {
  rwd_kind kind;
  rwd_object object;    ///< Null if it was destroyed.
  rwd_old_object was;   ///< To look up, and not to follow. Null if it is revived from bytes.
  uintptr_t user_data;  ///< In Box2D 2, the `pointer` of its user data, or else the first bytes.
} rwd_change;

/// Called after a restore, to take the blob back and mend pointers. All destroyed objects come
/// before the revived ones, which may have their addresses. The arguments last until it returns.
typedef void rwd_load_function(void* user, const void* blob, size_t blob_size,
                               const rwd_change* changes, size_t change_count);

/// The blob is copied. It may be null if its size is 0.
RWD_C rwd_error* rwd_capture(rwd_world world, const void* blob, size_t blob_size,
                             rwd_snapshot** snapshot);

/// `load` may be null.
RWD_C rwd_error* rwd_restore(rwd_world world, const rwd_snapshot* snapshot, rwd_load_function* load,
                             void* user);

RWD_C rwd_error* rwd_compare(const rwd_snapshot* a, const rwd_snapshot* b);
RWD_C rwd_error* rwd_snapshot_checksum(const rwd_snapshot* snapshot, uint64_t* checksum);
RWD_C rwd_error* rwd_snapshot_digest(const rwd_snapshot* snapshot, uint64_t* digest);

/// The bytes last until the snapshot is freed.
RWD_C rwd_error* rwd_snapshot_blob(const rwd_snapshot* snapshot, rwd_bytes* blob);
RWD_C rwd_error* rwd_snapshot_free(rwd_snapshot* snapshot);

/// Each takes the object for a new one from here on, in every snapshot, ring and recorder.
RWD_C rwd_error* rwd_forget_body(rwd_body body);
RWD_C rwd_error* rwd_forget_joint(rwd_joint joint);
#if RWD_BOX2D == 3
RWD_C rwd_error* rwd_forget_shape(b2ShapeId shape);
#else
RWD_C rwd_error* rwd_forget_fixture(const b2Fixture* fixture);
#endif

// The rollback ring.

/// What a ring needs from a game. Only `update` is required. Each function is given `user`.
typedef struct rwd_game {
  void* user;

  /// Applies the inputs of `tick` and steps the world.
  void (*update)(void* user, rwd_tick tick);

  /// Points the empty `blob` at whatever else `update` depends on. That must outlast this call,
  /// is copied straight after it, and must hold no address or padding.
  void (*save)(void* user, rwd_bytes* blob);

  rwd_load_function* load;
} rwd_game;

/// In both kinds of options, a field that is 0 has its default, and so have all if you pass null.
typedef struct rwd_rollback_options {
  rwd_tick window_ticks;  ///< 8 by default.
  rwd_tick first_tick;
  bool fixed_scenery;
#if RWD_BOX2D == 3
  bool allow_workers;
#endif
} rwd_rollback_options;

/// The game and the options are copied. The world must outlive the ring.
RWD_C rwd_error* rwd_rollback_create(rwd_world world, const rwd_game* game,
                                     const rwd_rollback_options* options, rwd_rollback** ring);
RWD_C rwd_error* rwd_rollback_free(rwd_rollback* ring);

RWD_C rwd_error* rwd_rollback_advance(rwd_rollback* ring);
RWD_C rwd_error* rwd_rollback_rewind_to(rwd_rollback* ring, rwd_tick target);
RWD_C rwd_error* rwd_rollback_resimulate_from(rwd_rollback* ring, rwd_tick from);
RWD_C rwd_error* rwd_rollback_confirm(rwd_rollback* ring, rwd_tick tick);
RWD_C rwd_error* rwd_rollback_reset(rwd_rollback* ring, const rwd_snapshot* snapshot, rwd_tick at);
RWD_C rwd_error* rwd_rollback_sync_test(rwd_rollback* ring, rwd_tick ticks);

RWD_C rwd_error* rwd_rollback_first_time(rwd_rollback* ring, uint64_t key, bool* is_first_time);
RWD_C rwd_error* rwd_rollback_hear_anew(rwd_rollback* ring);
RWD_C rwd_error* rwd_rollback_resimulating(const rwd_rollback* ring, bool* is_resimulating);

RWD_C rwd_error* rwd_rollback_tick(const rwd_rollback* ring, rwd_tick* tick);
RWD_C rwd_error* rwd_rollback_oldest_tick(const rwd_rollback* ring, rwd_tick* tick);
RWD_C rwd_error* rwd_rollback_newest_tick(const rwd_rollback* ring, rwd_tick* tick);

RWD_C rwd_error* rwd_rollback_snapshot(rwd_rollback* ring, rwd_tick at, rwd_snapshot** snapshot);
RWD_C rwd_error* rwd_rollback_checksum(rwd_rollback* ring, rwd_tick at, uint64_t* checksum);
RWD_C rwd_error* rwd_rollback_digest(rwd_rollback* ring, rwd_tick at, uint64_t* digest);

// Bytes and recording. A Rewind that was built without recording lacks all that follows.

/// The bytes last until the snapshot is freed.
RWD_C rwd_error* rwd_snapshot_to_bytes(const rwd_snapshot* snapshot, rwd_bytes* bytes);
RWD_C rwd_error* rwd_snapshot_from_bytes(const void* bytes, size_t size, rwd_snapshot** snapshot);

enum { RWD_TAPE_CHECKED, RWD_TAPE_NEAR, RWD_TAPE_FULL };

typedef struct rwd_recorder_options {
  const char* name;            ///< "game" by default.
  rwd_tick keyframe_interval;  ///< 50 by default. -1 keeps only the first.
  rwd_tick flush_interval;     ///< 50 by default.
  rwd_tick keep_ticks;         ///< All by default.
  int tape;                    ///< RWD_TAPE_CHECKED by default.
  bool close_file_between_writes;
  bool fixed_scenery;
  bool no_poses;

  /// The name must outlast this call, and is copied straight after it. Null gives the body none.
  const char* (*name_body)(void* user, rwd_body body);
  void* user;
} rwd_recorder_options;

/// Paths are UTF-8. A path that cannot be written shows in `status` and `close`, and the recorder
/// still steps the world.
RWD_C rwd_error* rwd_recorder_create(rwd_world world, const char* path,
                                     const rwd_recorder_options* options, rwd_recorder** recorder);
RWD_C rwd_error* rwd_recorder_create_for_ring(rwd_rollback* ring, const char* path,
                                              const rwd_recorder_options* options,
                                              rwd_recorder** recorder);

/// Closes it too, and drops any error of that.
RWD_C rwd_error* rwd_recorder_free(rwd_recorder* recorder);

/// Takes the place of Box2D's step. It also succeeds once recording has stopped.
#if RWD_BOX2D == 3
RWD_C rwd_error* rwd_recorder_step(rwd_recorder* recorder, float time_step, int sub_steps);
#else
RWD_C rwd_error* rwd_recorder_step(rwd_recorder* recorder, float time_step, int velocity_iterations,
                                   int position_iterations);
#endif
RWD_C rwd_error* rwd_recorder_attach(rwd_recorder* recorder, const void* bytes, size_t size);
RWD_C rwd_error* rwd_recorder_status(const rwd_recorder* recorder);
RWD_C rwd_error* rwd_recorder_tick(const rwd_recorder* recorder, rwd_tick* tick);
RWD_C rwd_error* rwd_recorder_save(rwd_recorder* recorder, const char* path);
RWD_C rwd_error* rwd_recorder_close(rwd_recorder* recorder);
RWD_C rwd_error* rwd_recorder_close_at(rwd_recorder* recorder, rwd_tick last_tick);
RWD_C rwd_error* rwd_recover(const char* partial_path, const char* path);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
