#pragma once

// The game's engine. Each has a SnapshotContent, a WatchedWorld, a WorldHistory and a SyncTest,
// with the same calls.

#include "rwd/engine.h"

#if RWD_BOX2D == 3
#include "box2d3/snapshot/snapshot_content.h"
#include "box2d3/snapshot/sync_test.h"

namespace rwd {
using box2d3::SyncTest;
using box2d3::WatchedWorld;
using box2d3::WorldHistory;
}  // namespace rwd
#else
#include "box2d2/snapshot/snapshot_content.h"
#include "box2d2/snapshot/sync_test.h"
#endif
