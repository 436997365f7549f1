#pragma once

// rwd::rwd: all of rwd::record, and the live timeline. docs/timeline.md is its manual.
//
// Include this header, rwd/record.h or rwd/snapshot.h, and none of those in the folders below.

#include "rwd/record.h"
#include "rwd/timeline/timeline.h"
