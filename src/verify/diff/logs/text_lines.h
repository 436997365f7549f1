#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "rwd/core/result.h"

namespace rwd {

/// Gives the next bytes and returns their count, as `File::read` does: 0 at the end.
using ByteSource = std::function<Result<std::size_t>(std::span<std::byte>)>;

/// The lines of a stream of any length, which may end in LF, CRLF or CR. A byte order mark is
/// dropped, and UTF-16 is narrowed: what is not ASCII becomes `?`.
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

  [[nodiscard]] const std::string& path() const { return path_; }

  /// The error, said of the last line that was read.
  [[nodiscard]] Error locate(Error error) const;

 private:
  enum class Encoding : std::uint8_t { Utf8, Utf16Little, Utf16Big };

  TextLines(ByteSource source, std::string path)
      : source_(std::move(source)), path_(std::move(path)) {}

  Result<> read_more();
  void detect_encoding();
  void decode();

  ByteSource source_;
  std::string path_;
  Encoding encoding_ = Encoding::Utf8;
  std::string undecoded_;
  std::string text_;
  std::size_t position_ = 0;  ///< Of the next line in `text_`.
  std::int64_t line_ = 0;
  bool at_end_ = false;
  bool lacks_ending_ = false;
};

}  // namespace rwd
