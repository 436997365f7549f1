#include "verify/diff/logs/text_lines.h"

#include <algorithm>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"

namespace rwd {
namespace {

constexpr std::size_t sniffed_bytes = 64;

}  // namespace

Result<TextLines> TextLines::open(ByteSource source, std::string path) {
  TextLines lines(TextReader(std::move(source), std::move(path)));
  while (!lines.reader_.at_end() && lines.text_.size() < sniffed_bytes && !lines.is_binary())
    RWD_TRY(lines.reader_.read_more(lines.text_));
  return lines;
}

bool TextLines::is_binary() const {
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' && std::isspace(byte) == 0 && byte != '\x1b';
  };
  // No text starts with a UTF-8 continuation byte, and a recording does.
  return (!text_.empty() && (static_cast<unsigned char>(text_[0]) & 0xc0U) == 0x80) ||
         std::ranges::any_of(std::string_view(text_).substr(0, sniffed_bytes), is_control);
}

bool TextLines::opens_json() const {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text_.find_first_not_of(space);
  if (first == std::string::npos) return false;
  const std::size_t second =
      text_.find_first_not_of(text_[first] == '[' ? space : " \t", first + 1);
  if (second == std::string::npos) return false;
  return text_[first] == '['
             ? text_[second] == '{'
             : text_[first] == '{' && space.find(text_[second]) != std::string::npos;
}

Result<> TextLines::read_more() {
  text_.erase(0, std::exchange(position_, 0));
  return reader_.read_more(text_);
}

Error TextLines::too_long() const {
  return at_line(
      path(), line_,
      fail(Reason::Limit, "the record is longer than the limit of {} bytes", limits::line_bytes));
}

Result<std::optional<std::string_view>> TextLines::next() {
  ++line_;
  for (std::size_t length = 0;;) {
    const std::string_view rest = std::string_view(text_).substr(position_);
    length = std::min(rest.find_first_of("\r\n", length), rest.size());
    if (length > limits::line_bytes) return too_long();
    const std::string_view ending = rest.substr(length, 2);
    if (reader_.at_end() || (!ending.empty() && ending != "\r")) {
      if (rest.empty()) return std::optional<std::string_view>();
      lacks_ending_ = ending.empty();
      position_ += length + (ending == "\r\n" ? 2 : ending.substr(0, 1).size());
      return std::optional(rest.substr(0, length));
    }
    RWD_TRY(read_more());
  }
}

Result<std::optional<char>> TextLines::peek(std::size_t offset) {
  while (position_ + offset >= text_.size() && !reader_.at_end()) RWD_TRY(read_more());
  if (position_ + offset >= text_.size()) return std::optional<char>();
  return std::optional(text_[position_ + offset]);
}

Result<std::optional<std::string_view>> TextLines::next_object() {
  for (;; ++position_) {
    RWD_LET(letter, peek(0));
    line_ = lines_ended_ + 1;
    if (!letter) return std::optional<std::string_view>();
    if (letter == '{') break;
    if (letter == '\n') ++lines_ended_;
    if (std::string_view("[], \t\r\n").find(*letter) != std::string_view::npos) continue;
    return at_line(path(), line_,
                   fail(Reason::BadInput, "a JSON array of records may hold only objects."));
  }
  std::size_t length = 0;
  bool in_string = false;
  for (int depth = 0; length == 0 || depth > 0; ++length) {
    if (length > limits::line_bytes) return too_long();
    RWD_LET(letter, peek(length));
    if (!letter) break;
    if (letter == '\n') ++lines_ended_;
    if (letter == '\\') ++length;
    if (letter == '"') in_string = !in_string;
    if (!in_string) depth += letter == '{' ? 1 : letter == '}' ? -1 : 0;
  }
  const std::string_view object = std::string_view(text_).substr(position_, length);
  position_ += object.size();
  return std::optional(object);
}

Error at_line(const std::string& path, std::int64_t line, Error error) {
  return with_facts(within(fmt::format("{}:{}", path, line), std::move(error)), {{"line", line}});
}

}  // namespace rwd
