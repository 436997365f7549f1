#pragma once

// Only for the .cpp files of this folder, since its macros take many common words.

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
