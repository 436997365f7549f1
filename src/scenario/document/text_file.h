#pragma once

// Bytes to text, for every file that a user writes.

#include <bit>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "rwd/result.h"

namespace rwd {

/// Gives the next bytes and returns their count, as `File::read` does: 0 at the end.
using ByteSource = std::function<Result<std::size_t>(std::span<std::byte>)>;

/// Reads UTF-8 or UTF-16, with or without a byte order mark, as UTF-8 without one.
class TextReader {
 public:
  /// `path` is for messages.
  TextReader(ByteSource source, std::string path)
      : source_(std::move(source)), path_(std::move(path)) {}

  /// Appends the next piece of the text. Broken UTF-16 comes out as broken UTF-8, so that the
  /// parser that meets it can say where it is.
  Result<> read_more(std::string& text);

  [[nodiscard]] bool at_end() const { return at_end_; }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  Result<> read_bytes();
  void choose_encoding();
  std::string decode_utf16();

  ByteSource source_;
  std::string path_;
  std::string undecoded_;
  std::optional<std::endian> utf16_order_;  // Nothing for UTF-8.
  bool started_ = false;
  bool at_end_ = false;
};

/// A whole file.
[[nodiscard]] Result<std::string> read_text(const std::string& path);

}  // namespace rwd
