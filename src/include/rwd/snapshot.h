#pragma once

// rwd::snapshot: exact snapshots and rollback of a program's own b2World. docs/library.md is its
// manual.

#include "rwd/core/result.h"
#include "rwd/embed/rollback.h"
#include "rwd/embed/snapshot.h"
