#pragma once

// How `record -- PROGRAM` and the preloaded recorder meet: in environment variables, and in a
// folder where each world, in whatever process, claims the next number.

#include <string>

namespace rwd::preload {

inline constexpr const char* folder_variable = "REWIND_RECORD_FOLDER";
inline constexpr const char* name_variable = "REWIND_RECORD_NAME";
inline constexpr const char* interval_variable = "REWIND_RECORD_KEYFRAME_INTERVAL";
inline constexpr const char* ticks_variable = "REWIND_RECORD_TICKS";  ///< 0 for no limit.
inline constexpr const char* full_tape_variable = "REWIND_RECORD_FULL_TAPE";

/// Its existence claims the number. If recording stops early, it holds a WireMessage with the
/// error.
inline std::string status_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".status";
}

/// Flushed after every step. Until its world is destroyed, the ticks are in this path plus
/// ".partial".
inline std::string journal_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".rwd";
}

}  // namespace rwd::preload
