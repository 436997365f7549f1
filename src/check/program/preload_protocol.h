#pragma once

// How `record -- PROGRAM` and the preloaded recorder meet: in two environment variables, and in a
// folder where each world, in whatever process, claims the next number. Short messages are the
// targets of symbolic links, since making one is atomic and needs no descriptor.

#include <string>

namespace rwd::preload {

/// The library that is preloaded, and the one beside it that it loads in order to record.
inline constexpr const char* preload_name = "librwd-preload.so";
inline constexpr const char* recorder_name = "librwd-recorder.so";

/// What makes a program count one processor.
inline constexpr const char* one_core_name = "librwd-one-core.so";

inline constexpr const char* folder_variable = "REWIND_RECORD_FOLDER";

/// "TICKS INTERVAL FULL_TAPE NAME". TICKS is 0 for no limit, and FULL_TAPE is 0 or 1.
inline constexpr const char* orders_variable = "REWIND_RECORD_ORDERS";

/// A link in the folder. Its target says why a Box2D that the program steps cannot be recorded.
inline constexpr const char* refusal_name = "refused";

/// Making this link claims the number. It points to the process's id.
inline std::string claim_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".claim";
}

/// A link that a process makes with its first world. When the process exits, the preload points it
/// to the status. So any other target shows a crash, whatever a launch script says.
inline constexpr const char* status_suffix = ".status";
inline std::string status_path(const std::string& folder, int process) {
  return folder + '/' + std::to_string(process) + status_suffix;
}

/// A folder that is made if recording stops early. If it could be written, a WireMessage with the
/// error is in `message_name` there.
inline std::string failure_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".failed";
}
inline constexpr const char* message_name = "/message";

/// Flushed after every step. Until its world is destroyed, the ticks are in this path plus
/// ".partial".
inline std::string spool_path(const std::string& folder, int world) {
  return folder + '/' + std::to_string(world) + ".rwd";
}

}  // namespace rwd::preload
