#pragma once

#include <cstdio>
#include <memory>

#include "file/file.h"

namespace rwd {

/// A pipe whose bytes are kept in a temporary file as they are read, so that they can be read
/// again.
class KeptStream {
 public:
  explicit KeptStream(File pipe) : pipe_(std::move(pipe)) {}

  /// Moves `offset` on by what it has read, which is 0 at the end.
  Result<std::size_t> read(long& offset, std::span<std::byte> buffer);

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  File pipe_;
  std::unique_ptr<std::FILE, Close> copy_;
  long size_ = 0;
};

}  // namespace rwd
