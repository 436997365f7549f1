#pragma once

#include <string>
#include <utility>

#include "rwd/result.h"

namespace rwd {

/// A new folder for temporary files, removed with all that is in it.
class TemporaryFolder {
 public:
  /// Its path is `prefix` and a few random letters. With no prefix it is under TMPDIR.
  [[nodiscard]] static Result<TemporaryFolder> create(const std::string& prefix = {});

  TemporaryFolder(TemporaryFolder&& other) noexcept
      : path_(std::move(other.path_)), kept_(std::exchange(other.kept_, true)) {}
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// It is not removed after all.
  void keep() { kept_ = true; }

 private:
  explicit TemporaryFolder(std::string path) : path_(std::move(path)) {}

  std::string path_;
  bool kept_ = false;
};

}  // namespace rwd
