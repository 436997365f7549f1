// Compile this as one of Box2D's own sources: with its flags, and with its src/ as an include
// folder. It needs structs and functions that Box2D does not export.

#include <stddef.h>
#include <string.h>

#include "box2d/box2d.h"

#if defined(__has_include)
#if !__has_include("solver_set.h")
#error "Rewind's glue needs the src/ folder of Box2D 3.1 among its include folders."
#elif __has_include("physics_world.h")
#error "Rewind needs Box2D 3.1.0 or 3.1.1. Later ones have b2World_Snapshot and b2World_Restore."
#endif
#endif

// clang-format off
#include "core.h"
#include "body.h"
#include "contact.h"
#include "island.h"
#include "joint.h"
#include "sensor.h"
#include "shape.h"
#include "solver_set.h"
#include "world.h"

#define RWD3_EXPORT BOX2D_EXPORT
#include "glue.h"
// clang-format on

#ifdef B2_JOINT_CONSTRAINT_HERTZ
#define REVISION 1
#define BY_REVISION(in_0, in_1) in_1
#else
#define REVISION 0
#define BY_REVISION(in_0, in_1) in_0
#endif

// A source file keeps a node's type to itself.
enum { NODE_SIZE = 40 };

// A field that is added to a struct changes its size, or that of a span below.
#define CHECK_SIZE(T, with_64_bits)                                    \
  _Static_assert(sizeof(void*) != 8 || sizeof(T) == (with_64_bits), #T \
                 " is not that of Box2D "                              \
                 "3.1")
CHECK_SIZE(b2Body, 128);
CHECK_SIZE(b2BodySim, 100);
CHECK_SIZE(b2Shape, 288);
CHECK_SIZE(b2ChainShape, 48);
CHECK_SIZE(b2Joint, 72);
CHECK_SIZE(b2JointSim, BY_REVISION(172, 196));
CHECK_SIZE(b2Contact, 68);
CHECK_SIZE(b2ContactSim, 176 + 8 * B2_VALIDATE);
CHECK_SIZE(b2Island, 56);
CHECK_SIZE(b2Sensor, 40);
CHECK_SIZE(b2SolverSet, 88);
CHECK_SIZE(b2World, BY_REVISION(1808, 1792));

// What is where in each row.

// clang-format off
#define END(T, member) (offsetof(T, member) + sizeof(((T*)0)->member))
#define SPAN(T, first, last) {(int)offsetof(T, first), (int)(END(T, last) - offsetof(T, first))}
#define FIELD(T, member) SPAN(T, member, member)
#define ENUM(T, member) {(int)offsetof(T, member), 1}
#define POINTER(T, member) FIELD(T, member), ABSENT(8 - (int)sizeof(void*))
#define ABSENT(size) {RWD3_ABSENT, size}
#define WHEN(tag) {RWD3_WHEN, tag}
#define HANDLE(T, id) FIELD(T, id.index1), FIELD(T, id.generation)
#define MANIFOLD(T) \
  SPAN(T, manifold.normal, manifold.points[0].persisted), \
  SPAN(T, manifold.points[1].point, manifold.points[1].persisted), FIELD(T, manifold.pointCount)
#define PIECES(name, ...) static const rwd3_piece name[] = {__VA_ARGS__}

PIECES(of_world, SPAN(b2World, gravity, maxContactPushSpeed),
       SPAN(b2World, contactHertz, contactDampingRatio),
       BY_REVISION(SPAN(b2World, jointHertz, jointDampingRatio), ABSENT(8)),
       FIELD(b2World, inv_h), FIELD(b2World, splitIslandId), FIELD(b2World, stepIndex),
       FIELD(b2World, enableSleep), SPAN(b2World, enableWarmStarting, enableSpeculative));
PIECES(of_int, {0, sizeof(int)});
PIECES(of_body, FIELD(b2Body, name), POINTER(b2Body, userData), SPAN(b2Body, setIndex, id),
       ENUM(b2Body, type), SPAN(b2Body, generation, isMarked));
PIECES(of_shape, SPAN(b2Shape, id, sensorIndex), SPAN(b2Shape, density, proxyKey),
       SPAN(b2Shape, filter.categoryBits, filter.groupIndex), FIELD(b2Shape, customColor),
       POINTER(b2Shape, userData), SPAN(b2Shape, generation, enlargedAABB), ENUM(b2Shape, type),
       WHEN(b2_circleShape), FIELD(b2Shape, circle),
       WHEN(b2_capsuleShape), FIELD(b2Shape, capsule),
       WHEN(b2_segmentShape), FIELD(b2Shape, segment),
       WHEN(b2_polygonShape), FIELD(b2Shape, polygon),
       WHEN(b2_chainSegmentShape), FIELD(b2Shape, chainSegment));
PIECES(of_joint, POINTER(b2Joint, userData), SPAN(b2Joint, setIndex, drawSize), ENUM(b2Joint, type),
       SPAN(b2Joint, generation, collideConnected));
PIECES(of_contact, SPAN(b2Contact, setIndex, shapeIdB), FIELD(b2Contact, islandId),
       SPAN(b2Contact, islandPrev, islandNext), SPAN(b2Contact, contactId, isMarked));
PIECES(of_island, {0, sizeof(b2Island)});
PIECES(of_chain, SPAN(b2ChainShape, id, nextChainId), FIELD(b2ChainShape, generation));
PIECES(of_sensor, FIELD(b2Sensor, shapeId));
PIECES(of_set, FIELD(b2SolverSet, setIndex));
PIECES(of_tree, SPAN(b2DynamicTree, root, nodeCount), SPAN(b2DynamicTree, freeList, proxyCount));
PIECES(of_material, {0, sizeof(b2SurfaceMaterial)});
PIECES(of_overlap, SPAN(b2ShapeRef, shapeId, generation));
PIECES(of_body_sim, SPAN(b2BodySim, transform, enlargeAABB));
PIECES(of_body_state, {0, sizeof(b2BodyState)});
#define JOINT(kind, first, last) SPAN(b2JointSim, kind##Joint.first, kind##Joint.last)
PIECES(of_joint_sim, SPAN(b2JointSim, jointId, bodyIdB), ENUM(b2JointSim, type),
       SPAN(b2JointSim, localOriginAnchorA, invIB),
       BY_REVISION(ABSENT(20), SPAN(b2JointSim, constraintHertz, constraintSoftness)),
       WHEN(b2_distanceJoint), JOINT(distance, length, enableMotor),
       WHEN(b2_motorJoint), FIELD(b2JointSim, motorJoint),
       WHEN(b2_mouseJoint), FIELD(b2JointSim, mouseJoint),
       WHEN(b2_prismaticJoint), JOINT(prismatic, localAxisA, dampingRatio),
       BY_REVISION(ABSENT(4), FIELD(b2JointSim, prismaticJoint.targetTranslation)),
       JOINT(prismatic, maxMotorForce, enableMotor),
       WHEN(b2_revoluteJoint), JOINT(revolute, linearImpulse, dampingRatio),
       BY_REVISION(ABSENT(4), FIELD(b2JointSim, revoluteJoint.targetAngle)),
       JOINT(revolute, maxMotorTorque, enableLimit),
       WHEN(b2_weldJoint), FIELD(b2JointSim, weldJoint),
       WHEN(b2_wheelJoint), JOINT(wheel, localAxisA, enableLimit));
PIECES(of_contact_sim, FIELD(b2ContactSim, contactId), SPAN(b2ContactSim, bodySimIndexA, invIB),
       MANIFOLD(b2ContactSim), SPAN(b2ContactSim, friction, cache));
PIECES(of_bits, {0, sizeof(uint64_t)});
PIECES(of_node, {0, NODE_SIZE});
PIECES(of_move_event, FIELD(b2BodyMoveEvent, transform), HANDLE(b2BodyMoveEvent, bodyId),
       POINTER(b2BodyMoveEvent, userData), FIELD(b2BodyMoveEvent, fellAsleep));
PIECES(of_pair_event, HANDLE(b2ContactEndTouchEvent, shapeIdA), HANDLE(b2ContactEndTouchEvent, shapeIdB));
PIECES(of_begin_event, HANDLE(b2ContactBeginTouchEvent, shapeIdA),
       HANDLE(b2ContactBeginTouchEvent, shapeIdB), MANIFOLD(b2ContactBeginTouchEvent));
PIECES(of_hit_event, HANDLE(b2ContactHitEvent, shapeIdA), HANDLE(b2ContactHitEvent, shapeIdB),
       SPAN(b2ContactHitEvent, point, approachSpeed));

#define LAYOUT(pieces, size, tag, owns) {pieces, B2_ARRAY_COUNT(pieces), (int)(size), (int)(tag), owns}
#define PLAIN(pieces, T) LAYOUT(pieces, sizeof(T), 0, false)
#define UNION(pieces, T) LAYOUT(pieces, sizeof(T), offsetof(T, type), false)
#define OWNER(pieces, T) LAYOUT(pieces, sizeof(T), 0, true)
static const rwd3_layout layouts[RWD3_KIND_COUNT] = {
    [RWD3_WORLD] = OWNER(of_world, b2World),
    [RWD3_FREE_SLOTS] = PLAIN(of_int, int),
    [RWD3_BODIES] = PLAIN(of_body, b2Body),
    [RWD3_SHAPES] = UNION(of_shape, b2Shape),
    [RWD3_JOINTS] = PLAIN(of_joint, b2Joint),
    [RWD3_CONTACTS] = PLAIN(of_contact, b2Contact),
    [RWD3_ISLANDS] = PLAIN(of_island, b2Island),
    [RWD3_CHAINS] = OWNER(of_chain, b2ChainShape),
    [RWD3_SENSORS] = OWNER(of_sensor, b2Sensor),
    [RWD3_SETS] = OWNER(of_set, b2SolverSet),
    [RWD3_TREES] = OWNER(of_tree, b2DynamicTree),
    [RWD3_CHAIN_SHAPES] = PLAIN(of_int, int),
    [RWD3_CHAIN_MATERIALS] = PLAIN(of_material, b2SurfaceMaterial),
    [RWD3_OVERLAPS] = PLAIN(of_overlap, b2ShapeRef),
    [RWD3_BODY_SIMS] = PLAIN(of_body_sim, b2BodySim),
    [RWD3_JOINT_SIMS] = UNION(of_joint_sim, b2JointSim),
    [RWD3_CONTACT_SIMS] = PLAIN(of_contact_sim, b2ContactSim),
    [RWD3_ISLAND_SIMS] = PLAIN(of_int, b2IslandSim),
    [RWD3_BODY_STATES] = PLAIN(of_body_state, b2BodyState),
    [RWD3_COLOR_BODIES] = PLAIN(of_bits, uint64_t),
    [RWD3_COLOR_JOINT_SIMS] = UNION(of_joint_sim, b2JointSim),
    [RWD3_COLOR_CONTACT_SIMS] = PLAIN(of_contact_sim, b2ContactSim),
    [RWD3_NODES] = LAYOUT(of_node, NODE_SIZE, 0, false),
    [RWD3_MOVES] = PLAIN(of_int, int),
    [RWD3_MOVE_EVENTS] = PLAIN(of_move_event, b2BodyMoveEvent),
    [RWD3_SENSOR_BEGIN_EVENTS] = PLAIN(of_pair_event, b2SensorBeginTouchEvent),
    [RWD3_CONTACT_BEGIN_EVENTS] = PLAIN(of_begin_event, b2ContactBeginTouchEvent),
    [RWD3_HIT_EVENTS] = PLAIN(of_hit_event, b2ContactHitEvent),
    [RWD3_SENSOR_END_EVENTS] = PLAIN(of_pair_event, b2SensorEndTouchEvent),
    [RWD3_CONTACT_END_EVENTS] = PLAIN(of_pair_event, b2ContactEndTouchEvent),
};
// clang-format on

// Where each array is.

static b2IdPool* pool_of(b2World* world, int owner) {
  b2IdPool* const pools[RWD3_POOL_COUNT] = {
      &world->bodyIdPool,   &world->shapeIdPool, &world->jointIdPool,    &world->contactIdPool,
      &world->islandIdPool, &world->chainIdPool, &world->solverSetIdPool};
  return pools[owner];
}

/// The members of a struct that make an array. One that has no room to spare has its count twice.
typedef struct Members {
  void* pointer;
  int* count;
  int* capacity;
} Members;

#define ARRAY(array) ((Members){&(array).data, &(array).count, &(array).capacity})
#define EXACT(pointer, count) ((Members){&(pointer), &(count), &(count)})

// clang-format off
static inline Members members_of(b2World* world, rwd3_kind kind, int owner) {
  b2GraphColor* const colors = world->constraintGraph.colors;
  b2DynamicTree* const trees = world->broadPhase.trees;
  b2ChainShape* const chains = world->chainShapes.data;
  b2SolverSet* const sets = world->solverSets.data;
  const int half = owner == 1 ? world->endEventArrayIndex : 1 - world->endEventArrayIndex;
  switch (kind) {
    case RWD3_FREE_SLOTS: return ARRAY(pool_of(world, owner)->freeArray);
    case RWD3_BODIES: return ARRAY(world->bodies);
    case RWD3_SHAPES: return ARRAY(world->shapes);
    case RWD3_JOINTS: return ARRAY(world->joints);
    case RWD3_CONTACTS: return ARRAY(world->contacts);
    case RWD3_ISLANDS: return ARRAY(world->islands);
    case RWD3_CHAINS: return ARRAY(world->chainShapes);
    case RWD3_SENSORS: return ARRAY(world->sensors);
    case RWD3_SETS: return ARRAY(world->solverSets);
    case RWD3_CHAIN_SHAPES: return EXACT(chains[owner].shapeIndices, chains[owner].count);
    case RWD3_CHAIN_MATERIALS: return EXACT(chains[owner].materials, chains[owner].materialCount);
    // A sensor's other array is scratch memory.
    case RWD3_OVERLAPS: return ARRAY(world->sensors.data[owner].overlaps2);
    case RWD3_BODY_SIMS: return ARRAY(sets[owner].bodySims);
    case RWD3_JOINT_SIMS: return ARRAY(sets[owner].jointSims);
    case RWD3_CONTACT_SIMS: return ARRAY(sets[owner].contactSims);
    case RWD3_ISLAND_SIMS: return ARRAY(sets[owner].islandSims);
    case RWD3_BODY_STATES: return ARRAY(sets[b2_awakeSet].bodyStates);
    case RWD3_COLOR_BODIES: return (Members){&colors[owner].bodySet.bits,
                                             (int*)&colors[owner].bodySet.blockCount,
                                             (int*)&colors[owner].bodySet.blockCapacity};
    case RWD3_COLOR_JOINT_SIMS: return ARRAY(colors[owner].jointSims);
    case RWD3_COLOR_CONTACT_SIMS: return ARRAY(colors[owner].contactSims);
    case RWD3_NODES: return EXACT(trees[owner].nodes, trees[owner].nodeCapacity);
    case RWD3_MOVES: return ARRAY(world->broadPhase.moveArray);
    case RWD3_MOVE_EVENTS: return ARRAY(world->bodyMoveEvents);
    case RWD3_SENSOR_BEGIN_EVENTS: return ARRAY(world->sensorBeginEvents);
    case RWD3_CONTACT_BEGIN_EVENTS: return ARRAY(world->contactBeginEvents);
    case RWD3_HIT_EVENTS: return ARRAY(world->contactHitEvents);
    case RWD3_SENSOR_END_EVENTS: return ARRAY(world->sensorEndEvents[half]);
    default: return ARRAY(world->contactEndEvents[half]);
  }
}

static int owner_count(const void* opaque, rwd3_kind kind) {
  const b2World* const world = opaque;
  switch (kind) {
    case RWD3_FREE_SLOTS: return RWD3_POOL_COUNT;
    case RWD3_CHAIN_SHAPES: case RWD3_CHAIN_MATERIALS: return world->chainShapes.count;
    case RWD3_OVERLAPS: return world->sensors.count;
    case RWD3_BODY_SIMS: case RWD3_JOINT_SIMS: case RWD3_CONTACT_SIMS: case RWD3_ISLAND_SIMS:
      return world->solverSets.count;
    case RWD3_COLOR_BODIES: case RWD3_COLOR_JOINT_SIMS: case RWD3_COLOR_CONTACT_SIMS:
      return B2_GRAPH_COLOR_COUNT;
    case RWD3_NODES: return b2_bodyTypeCount;
    case RWD3_SENSOR_END_EVENTS: case RWD3_CONTACT_END_EVENTS: return 2;
    default: return 1;
  }
}
// clang-format on

static inline rwd3_array array_of(void* opaque, rwd3_kind kind, int owner) {
  b2World* const world = opaque;
  if (kind == RWD3_WORLD) return (rwd3_array){world, 1};
  if (kind == RWD3_TREES) return (rwd3_array){world->broadPhase.trees, b2_bodyTypeCount};
  const Members members = members_of(world, kind, owner);
  void* rows;
  memcpy(&rows, members.pointer, sizeof rows);
  return (rwd3_array){rows, rows != NULL ? *members.count : 0};  // A free chain keeps its counts.
}

#define OF_EACH_SET(member)                                  \
  for (int i = 0; i < count; ++i) arrays[i] = (rwd3_array) { \
      sets[i].member.data, sets[i].member.count              \
    }

static void arrays_of(void* world, rwd3_kind kind, rwd3_array* arrays) {
  const b2SolverSet* const sets = ((b2World*)world)->solverSets.data;
  const int count = owner_count(world, kind);
  // clang-format off
  switch (kind) {
    case RWD3_BODY_SIMS: OF_EACH_SET(bodySims); break;
    case RWD3_JOINT_SIMS: OF_EACH_SET(jointSims); break;
    case RWD3_CONTACT_SIMS: OF_EACH_SET(contactSims); break;
    case RWD3_ISLAND_SIMS: OF_EACH_SET(islandSims); break;
    default: for (int i = 0; i < count; ++i) arrays[i] = array_of(world, kind, i);
  }
  // clang-format on
}

// Writing.

static void free_arrays_of(b2SolverSet* set) {
  b2BodySimArray_Destroy(&set->bodySims);
  b2JointSimArray_Destroy(&set->jointSims);
  b2ContactSimArray_Destroy(&set->contactSims);
  b2IslandSimArray_Destroy(&set->islandSims);
}

static void free_what_row_owns(b2World* world, rwd3_kind kind, int row) {
  if (kind == RWD3_CHAINS) b2FreeChainData(&world->chainShapes.data[row]);
  if (kind == RWD3_SETS) free_arrays_of(&world->solverSets.data[row]);
  if (kind != RWD3_SENSORS) return;
  b2ShapeRefArray_Destroy(&world->sensors.data[row].overlaps1);
  b2ShapeRefArray_Destroy(&world->sensors.data[row].overlaps2);
}

static rwd3_array resize(void* opaque, rwd3_kind kind, int owner, int count) {
  b2World* const world = opaque;
  const rwd3_array old = array_of(world, kind, owner);
  if (count == old.count) return old;
  const rwd3_layout* layout = &layouts[kind];
  const size_t size = (size_t)layout->row_size;
  for (int row = count; layout->owns_memory && row < old.count; ++row)
    free_what_row_owns(world, kind, row);

  const Members members = members_of(world, kind, owner);
  const bool is_exact = members.capacity == members.count;
  char* rows = old.rows;
  if (is_exact || count > *members.capacity) {
    const int capacity = is_exact ? count : count + count / 2;
    const int kept = b2MinInt(count, old.count);
    rows = b2Alloc(capacity * layout->row_size);
    if (capacity > kept) memset(rows + (size_t)kept * size, 0, (size_t)(capacity - kept) * size);
    if (kept > 0) memcpy(rows, old.rows, (size_t)kept * size);
    b2Free(old.rows, *members.capacity * layout->row_size);
    memcpy(members.pointer, &rows, sizeof rows);
    *members.capacity = capacity;
  } else if (count > old.count ? layout->owns_memory : kind == RWD3_COLOR_BODIES) {
    // A new owner has no memory yet, and a bit set expects zeros beyond its count.
    memset(rows + (size_t)b2MinInt(count, old.count) * size, 0,
           (size_t)b2AbsInt(count - old.count) * size);
  }
  *members.count = count;
  for (int row = old.count; kind == RWD3_SENSORS && row < count; ++row) {
    world->sensors.data[row].overlaps1 = b2ShapeRefArray_Create(16);
    world->sensors.data[row].overlaps2 = b2ShapeRefArray_Create(16);
  }
  return (rwd3_array){rows, count};
}

#define FOR_EACH(T, item, array) \
  for (T* item = (array).data; (array).count > 0 && item != (array).data + (array).count; ++item)

/// The order of a hash set's slots changes no result.
static void fill_hash_sets(b2World* world) {
  b2BroadPhase* const broad_phase = &world->broadPhase;
  b2ClearSet(&broad_phase->moveSet);
  FOR_EACH(int, key, broad_phase->moveArray) b2AddKey(&broad_phase->moveSet, (uint64_t)*key + 1);
  b2ClearSet(&broad_phase->pairSet);
  FOR_EACH(b2Contact, contact, world->contacts) {
    if (contact->contactId == B2_NULL_INDEX) continue;
    b2AddKey(&broad_phase->pairSet, B2_SHAPE_PAIR_KEY(contact->shapeIdA, contact->shapeIdB));
#if B2_VALIDATE
    b2GetContactSim(world, contact)->bodyIdA = contact->edges[0].bodyId;
    b2GetContactSim(world, contact)->bodyIdB = contact->edges[1].bodyId;
#endif
  }
}

/// The events may have come from a world in another slot.
static void adopt_events(b2World* world) {
#define ADOPT(T, events, a, b) \
  FOR_EACH(T, event, events) event->a.world0 = event->b.world0 = world->worldId
  FOR_EACH(b2BodyMoveEvent, event, world->bodyMoveEvents) event->bodyId.world0 = world->worldId;
  ADOPT(b2SensorBeginTouchEvent, world->sensorBeginEvents, sensorShapeId, visitorShapeId);
  ADOPT(b2ContactBeginTouchEvent, world->contactBeginEvents, shapeIdA, shapeIdB);
  ADOPT(b2ContactHitEvent, world->contactHitEvents, shapeIdA, shapeIdB);
  for (int half = 0; half < 2; ++half) {
    ADOPT(b2SensorEndTouchEvent, world->sensorEndEvents[half], sensorShapeId, visitorShapeId);
    ADOPT(b2ContactEndTouchEvent, world->contactEndEvents[half], shapeIdA, shapeIdB);
  }
}

static void renew_move_events(void* opaque) {
  b2World* const world = opaque;
  FOR_EACH(b2BodyMoveEvent, event, world->bodyMoveEvents) {
    if (b2Body_IsValid(event->bodyId)) event->userData = b2Body_GetUserData(event->bodyId);
  }
}

static void complete(void* opaque) {
  b2World* const world = opaque;
  for (int pool = 0; pool < RWD3_POOL_COUNT; ++pool)
    pool_of(world, pool)->nextIndex = array_of(world, rwd3_pooled[pool], 0).count;
  // Box2D would overwrite the pointers of a free set.
  FOR_EACH(int, slot, world->solverSetIdPool.freeArray) {
    free_arrays_of(&world->solverSets.data[*slot]);
  }
  // A body that is put to sleep writes to its last move event, even if a later step has fewer.
  if (world->bodyMoveEvents.capacity < world->bodies.count)
    b2BodyMoveEventArray_Reserve(&world->bodyMoveEvents,
                                 world->bodies.count + world->bodies.count / 2);
  fill_hash_sets(world);
  adopt_events(world);
  renew_move_events(world);
#if REVISION == 0
  const b2DynamicTree* const trees = world->broadPhase.trees;
  world->broadPhase.proxyCount = trees[0].proxyCount + trees[1].proxyCount + trees[2].proxyCount;
#endif
}

// The world as a whole.

static void* find_world(uint16_t index1, uint16_t generation) {
  const b2WorldId id = {index1, generation};
  return b2World_IsValid(id) && b2GetWorldFromId(id)->inUse ? b2GetWorldFromId(id) : NULL;
}

static bool is_locked(const void* world) { return ((const b2World*)world)->locked; }
static int worker_count(const void* world) { return ((const b2World*)world)->workerCount; }

static void step(uint16_t index1, uint16_t generation, float time_step, int sub_steps) {
  b2World_Step((b2WorldId){index1, generation}, time_step, sub_steps);
}

/// A rebuild fills this scratch memory with slots, and nothing else uses it.
static bool was_static_tree_rebuilt(void* world) {
  int* const scratch = ((b2World*)world)->broadPhase.trees[b2_staticBody].leafIndices;
  if (scratch == NULL || *scratch == B2_NULL_INDEX) return false;
  *scratch = B2_NULL_INDEX;
  return true;
}

static const char* find_misfit(void) {
  const b2Version version = b2GetVersion();
  if (version.major != 3 || version.minor != 1 || version.revision != REVISION)
    return "its version is not that of its headers";
  if (B2_GRAPH_COLOR_COUNT != 12) return "its B2_GRAPH_COLOR_COUNT is not 12";
  b2DynamicTree tree = {0};
  tree.nodeCapacity = 1;
  if (b2DynamicTree_GetByteCount(&tree) != (int)sizeof tree + NODE_SIZE)
    return "its b2TreeNode has another size";
  return NULL;
}

static bool fuses_products(void) {
  const volatile float factor = 1.0f + 0x1p-13f;
  const volatile float rounded_square = factor * factor;
  return factor * factor - rounded_square != 0.0f;
}

rwd3_glue rwd3_make_glue(void) {
  return (rwd3_glue){.revision = REVISION,
                     .misfit = find_misfit(),
                     .fuses_products = fuses_products(),
                     .layouts = layouts,
                     .length_unit = b2GetLengthUnitsPerMeter,
                     .find_world = find_world,
                     .is_locked = is_locked,
                     .worker_count = worker_count,
                     .step = step,
                     .owner_count = owner_count,
                     .array = array_of,
                     .arrays = arrays_of,
                     .resize = resize,
                     .complete = complete,
                     .renew_move_events = renew_move_events,
                     .was_static_tree_rebuilt = was_static_tree_rebuilt};
}
