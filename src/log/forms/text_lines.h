#pragma once

#include <optional>
#include <string>

#include "scenario/document/text_file.h"

namespace rwd {

/// The lines of a stream of any length, which may end in LF, CRLF or CR. It keeps what it has read
/// until `start_for_good`, so that each form can try the head of a pipe.
class TextLines {
 public:
  using Line = Result<std::optional<std::string_view>>;

  /// Reads the first bytes. `path` is for messages.
  [[nodiscard]] static Result<TextLines> open(ByteSource source, std::string path);

  /// What the first bytes look like. Ask before `start_for_good`.
  [[nodiscard]] bool is_empty() const { return text_.empty(); }
  [[nodiscard]] bool is_binary() const;

  /// Without its ending and a terminal's colours, and valid until the next call. Nothing after the
  /// last line.
  Line next();

  /// For text that does not keep to lines: the character at an offset from what comes next, and the
  /// next characters, which must have been peeked at.
  Result<std::optional<char>> peek(std::size_t offset);
  std::string_view take(std::size_t count);

  void rewind();
  /// Rewinds for the last time.
  void start_for_good();
  /// Whether a form that tries the stream has read all that it may.
  [[nodiscard]] bool is_past_head() const;

  /// Whether the stream stopped within the last line that was read. A closing brace ends a line
  /// too.
  [[nodiscard]] bool lacks_ending() const { return lacks_ending_; }

  [[nodiscard]] const std::string& path() const { return reader_.path(); }

  /// The number of the line where the last text that was read began.
  [[nodiscard]] std::int64_t line() const { return line_; }

  /// Puts the path and that line before the error's message.
  [[nodiscard]] Error locate(Error error) const;

 private:
  explicit TextLines(TextReader reader) : reader_(std::move(reader)) {}

  Result<> read_more();
  std::string_view without_colours(std::string_view line);

  TextReader reader_;
  std::string text_;
  std::string colourless_;
  std::size_t position_ = 0;  ///< Of what comes next in `text_`.
  std::int64_t line_ = 0;
  std::int64_t lines_ended_ = 0;
  bool keeps_all_ = true;
  bool lacks_ending_ = false;
};

[[nodiscard]] Error at_line(const std::string& path, std::int64_t line, Error error);

[[nodiscard]] Error record_too_long();

}  // namespace rwd
