#pragma once

// So that a program needs no library for it.
#define XXH_INLINE_ALL
// On ARM it would read through a union, and inlined code could then miss what was just written.
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>
