#include "find_preload.h"

#include <filesystem>

#include "base/fail.h"
#include "check/program/preload_protocol.h"

namespace rwd::cli {

Result<std::string> find_module(const char* name) {
  std::error_code ignored;
  const std::filesystem::path here =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* folder : {".", RWD_PRELOAD_FROM_BIN}) {
    const std::filesystem::path found = canonical(here / folder, ignored);
    if (!found.empty() && exists(found / name, ignored)) return (found / name).string();
  }
  return fail(Reason::Io, "{} is missing from {}. Install Rewind again.", name,
              (here / RWD_PRELOAD_FROM_BIN).string());
}

Result<std::string> find_preload() {
  // A program that was built without them may still have been given the modules.
  if (RWD_HAS_PRELOAD == 0 && !find_module(preload::preload_name)) {
    return fail(
        Reason::Usage,
        "this rewind-cli was not built on a shared Box2D, and nothing can be preloaded into a "
        "static one. Record with rwd::Recorder, or build Box2D as a shared library.");
  }
  RWD_TRY(find_module(preload::recorder_name));
  return find_module(preload::preload_name);
}

}  // namespace rwd::cli
