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
  /// Whether they open a JSON array of objects, or an object that goes on in the next line.
  [[nodiscard]] bool opens_json() const;

  /// Without its ending, and valid until the next call. Nothing after the last line.
  Result<std::optional<std::string_view>> next();

  /// In place of `next`, for JSON that does not keep to lines. It only counts the braces.
  Result<std::optional<std::string_view>> next_object();

  /// Whether the stream stopped within the last line that was read.
  [[nodiscard]] bool lacks_ending() const { return lacks_ending_; }

  [[nodiscard]] const std::string& path() const { return reader_.path(); }

  /// The number of the last line, or of the line where the last object began.
  [[nodiscard]] std::int64_t line() const { return line_; }

 private:
  explicit TextLines(TextReader reader) : reader_(std::move(reader)) {}

  /// The character at an offset from `position_`. Nothing at the end of the stream.
  Result<std::optional<char>> peek(std::size_t offset);
  Result<> read_more();
  [[nodiscard]] Error too_long() const;

  TextReader reader_;
  std::string text_;
  std::size_t position_ = 0;  ///< Of what comes next in `text_`.
  std::int64_t line_ = 0;
  std::int64_t lines_ended_ = 0;  ///< Only `next_object` counts these.
  bool lacks_ending_ = false;
};

/// Puts the path and the line before the error's message.
[[nodiscard]] Error at_line(const std::string& path, std::int64_t line, Error error);

}  // namespace rwd
