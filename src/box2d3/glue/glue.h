#pragma once

// All that Rewind needs of Box2D 3's inside. glue.c is compiled with Box2D, and the rest of Rewind
// knows a world only as arrays of rows.

// NOLINTBEGIN(modernize-*, readability-identifier-naming)
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The members of `Rows` in schemas/box2d3.fbs. An array comes before those that its rows own.
typedef enum rwd3_kind {
  RWD3_WORLD,
  RWD3_FREE_SLOTS,
  RWD3_BODIES,
  RWD3_SHAPES,
  RWD3_JOINTS,
  RWD3_CONTACTS,
  RWD3_ISLANDS,
  RWD3_CHAINS,
  RWD3_SENSORS,
  RWD3_SETS,
  RWD3_TREES,
  RWD3_CHAIN_SHAPES,
  RWD3_CHAIN_MATERIALS,
  RWD3_OVERLAPS,
  RWD3_BODY_SIMS,
  RWD3_JOINT_SIMS,
  RWD3_CONTACT_SIMS,
  RWD3_ISLAND_SIMS,
  RWD3_BODY_STATES,
  RWD3_COLOR_BODIES,
  RWD3_COLOR_JOINT_SIMS,
  RWD3_COLOR_CONTACT_SIMS,
  RWD3_NODES,
  RWD3_MOVES,
  RWD3_MOVE_EVENTS,
  RWD3_SENSOR_BEGIN_EVENTS,
  RWD3_CONTACT_BEGIN_EVENTS,
  RWD3_HIT_EVENTS,
  RWD3_SENSOR_END_EVENTS,
  RWD3_CONTACT_END_EVENTS,
  RWD3_KIND_COUNT,
} rwd3_kind;

/// The owners of the free slots: the kinds of row whose slots are used again.
enum { RWD3_POOL_COUNT = 7 };
static const rwd3_kind rwd3_pooled[RWD3_POOL_COUNT] = {
    RWD3_BODIES, RWD3_SHAPES, RWD3_JOINTS, RWD3_CONTACTS, RWD3_ISLANDS, RWD3_CHAINS, RWD3_SETS};

enum {
  RWD3_ABSENT = -1,  ///< In place of an offset: this version lacks so many bytes.
  RWD3_WHEN = -2,    ///< The same: the next pieces are there if the row's tag equals `size`.
};

/// Bytes of one of Box2D's structs. A row's pieces fill the schema's fields, in their order.
typedef struct rwd3_piece {
  int offset;
  int size;
} rwd3_piece;

typedef struct rwd3_layout {
  const rwd3_piece* pieces;
  int piece_count;
  int row_size;
  int tag_offset;    ///< Of the enum that says what a union holds.
  bool owns_memory;  ///< Only the pieces of such a row may be copied.
} rwd3_layout;

typedef struct rwd3_array {
  void* rows;
  int count;
} rwd3_array;

/// Each `world` is Box2D 3's b2World, which must not be confused with the class of 2.4.
typedef struct rwd3_glue {
  int revision;                ///< The last number of the version.
  const char* misfit;          ///< How the linked Box2D is not the one that this is for, or null.
  bool fuses_products;         ///< Box2D was compiled to contract a product and a sum.
  const rwd3_layout* layouts;  ///< By kind.
  float (*length_unit)(void);

  /// Null if that world does not exist.
  void* (*find_world)(uint16_t index1, uint16_t generation);
  bool (*is_locked)(const void* world);
  int (*worker_count)(const void* world);
  void (*step)(uint16_t index1, uint16_t generation, float time_step, int sub_steps);

  int (*owner_count)(const void* world, rwd3_kind kind);
  rwd3_array (*array)(void* world, rwd3_kind kind, int owner);

  /// The same for every owner at once, since a level has hundreds of solver sets.
  void (*arrays)(void* world, rwd3_kind kind, rwd3_array* of_each_owner);

  /// Keeps the rows that still fit.
  rwd3_array (*resize)(void* world, rwd3_kind kind, int owner, int count);

  /// After arrays have been written: derives all else from them.
  void (*complete)(void* world);

  /// Gives each move event the user data that its body has now.
  void (*renew_move_events)(void* world);

  /// Whether the static tree has been rebuilt since the last call.
  bool (*was_static_tree_rebuilt)(void* world);
} rwd3_glue;

#ifndef RWD3_EXPORT
#define RWD3_EXPORT
#endif
RWD3_EXPORT rwd3_glue rwd3_make_glue(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
