#include "check/process/temporary_folder.h"

#include <cstdlib>
#include <filesystem>

#include "file/file.h"

namespace rwd {

Result<TemporaryFolder> TemporaryFolder::create(const std::string& prefix) {
  std::error_code error;
  std::string path =
      (prefix.empty() ? (std::filesystem::temp_directory_path(error) / "rewind").string()
                      : prefix) +
      "-XXXXXX";
  if (error) return io_error("TMPDIR", "use", error.value());
  if (mkdtemp(path.data()) == nullptr) return io_error(path, "create");
  return TemporaryFolder(path);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!kept_) std::filesystem::remove_all(path_, ignored);
}

}  // namespace rwd
