#pragma once

#include <memory>

#include "run/world_run.h"

namespace rwd {

class KeptStream;

/// A recording, a snapshot or a log. What is empty, binary or named `.rwd` is never read as a log.
[[nodiscard]] Result<std::unique_ptr<Run>> open_run(const std::string& path,
                                                    const LogOptions& options);

/// A run that can be read from its start again and again, even if it comes from a pipe.
class RunFile {
 public:
  [[nodiscard]] static Result<RunFile> open(const std::string& path);

  [[nodiscard]] Result<std::unique_ptr<Run>> read(const LogOptions& options) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::shared_ptr<KeptStream> pipe_;
};

/// A recording, with every byte checked, or a snapshot.
[[nodiscard]] Result<std::unique_ptr<WorldRun>> open_world_run(const std::string& path);

[[nodiscard]] Result<std::unique_ptr<WorldRun>> open_recorded_run(const std::string& path);

}  // namespace rwd
