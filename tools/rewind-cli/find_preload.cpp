#include "find_preload.h"

#include <filesystem>

#include "snapshot/base/fail.h"
#include "verify/program/preload_protocol.h"

namespace rwd::cli {

Result<std::string> find_preload() {
  if (RWD_HAS_PRELOAD == 0) {
    return fail(
        Reason::Usage,
        "this rewind-cli was not built on a shared Box2D, and nothing can be preloaded into a "
        "static one. Record with rwd::Recorder, or build Box2D as a shared library.");
  }
  std::error_code ignored;
  const std::filesystem::path here =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* folder : {".", RWD_PRELOAD_FROM_BIN}) {
    const std::filesystem::path found = canonical(here / folder, ignored);
    if (!found.empty() && exists(found / preload::preload_name, ignored) &&
        exists(found / preload::recorder_name, ignored))
      return (found / preload::preload_name).string();
  }
  return fail(Reason::Io, "{} or {} is missing from {}. Install Rewind again.",
              preload::preload_name, preload::recorder_name,
              (here / RWD_PRELOAD_FROM_BIN).string());
}

}  // namespace rwd::cli
