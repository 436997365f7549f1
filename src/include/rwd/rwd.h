#pragma once

// rwd::rwd: all of rwd::record, the playback of recordings, and the live timeline. docs/netcode.md
// and docs/timeline.md are their manuals.
//
// Include this header, rwd/record.h or rwd/snapshot.h, and none of the others beside them.

#include "rwd/playback.h"
#include "rwd/record.h"
#include "rwd/timeline.h"
