#pragma once

// Passing errors on. Not installed, so users' code sees no macros of ours.

/// Returns the error of a failed Result from the enclosing function.
#define RWD_TRY(...)                                                     \
  do {                                                                   \
    if (const auto& tried = (__VA_ARGS__); !tried) return tried.error(); \
  } while (false)

/// Declares `name` as the value of a Result, or returns its error.
#define RWD_LET(name, ...)                          \
  auto name##_result = (__VA_ARGS__);               \
  if (!name##_result) return name##_result.error(); \
  auto& name = *name##_result
