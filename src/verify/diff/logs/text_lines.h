#pragma once

#include <optional>
#include <string>

#include "simulate/scenario/document/text_file.h"

namespace rwd {

/// The lines of a stream of any length, which may end in LF, CRLF or CR.
class TextLines {
 public:
  /// Reads the first bytes. `path` is for messages.
  [[nodiscard]] static Result<TextLines> open(ByteSource source, std::string path);

  /// What the first bytes look like. Ask before the first line is read.
  [[nodiscard]] bool is_empty() const { return text_.empty(); }
  [[nodiscard]] bool is_binary() const;

  /// Without its ending, and valid until the next call. Nothing after the last line.
  Result<std::optional<std::string_view>> next();

  /// Whether the stream stopped within the last line that was read.
  [[nodiscard]] bool lacks_ending() const { return lacks_ending_; }

  [[nodiscard]] const std::string& path() const { return reader_.path(); }

  /// Puts the path and the number of the last line before the error's message.
  [[nodiscard]] Error locate(Error error) const;

 private:
  explicit TextLines(TextReader reader) : reader_(std::move(reader)) {}

  TextReader reader_;
  std::string text_;
  std::size_t position_ = 0;  ///< Of the next line in `text_`.
  std::int64_t line_ = 0;
  bool lacks_ending_ = false;
};

}  // namespace rwd
