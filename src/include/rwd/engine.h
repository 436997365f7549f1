#pragma once

// RWD_BOX2D is the game's version of Box2D: 2 or 3. Rewind's CMake targets define it.

#if !defined(RWD_BOX2D) && defined(__has_include)
#if __has_include(<box2d/id.h>)
#define RWD_BOX2D 3
#endif
#endif
#ifndef RWD_BOX2D
#define RWD_BOX2D 2
#endif

#if RWD_BOX2D == 3
#include <box2d/id.h>
#elif defined(__cplusplus)
class b2Body;
class b2Fixture;
class b2Joint;
class b2World;
#else
typedef struct b2Body b2Body;
typedef struct b2Fixture b2Fixture;
typedef struct b2Joint b2Joint;
typedef struct b2World b2World;
#endif
