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

/// Making this link claims the number, and needs no descriptor. It points to the process's id.
inline std::string claim_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".claim";
}

/// A folder that is made if recording stops early. If it could be written, a WireMessage with the
/// error is in `message_name` there.
inline std::string failure_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".failed";
}
inline constexpr const char* message_name = "/message";

/// Flushed after every step. Until its world is destroyed, the ticks are in this path plus
/// ".partial".
inline std::string journal_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".rwd";
}

}  // namespace rwd::preload
