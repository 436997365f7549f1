#include "log/forms/text_lines.h"

#include <algorithm>
#include <cctype>

#include "base/fail.h"
#include "base/limits.h"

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

Result<> TextLines::read_more() {
  if (!keeps_all_) text_.erase(0, std::exchange(position_, 0));
  return reader_.read_more(text_);
}

TextLines::Line TextLines::next() {
  line_ = ++lines_ended_;
  for (std::size_t length = 0;;) {
    const std::string_view rest = std::string_view(text_).substr(position_);
    while (length < rest.size() && rest[length] != '\n' && rest[length] != '\r') ++length;
    if (length > limits::line_bytes) return locate(record_too_long());
    const std::string_view ending = rest.substr(length, 2);
    if (reader_.at_end() || (!ending.empty() && ending != "\r")) {
      if (rest.empty()) return std::optional<std::string_view>();
      lacks_ending_ = ending.empty() && !rest.ends_with('}');
      position_ += length + (ending == "\r\n" ? 2 : ending.substr(0, 1).size());
      return std::optional(without_colours(rest.substr(0, length)));
    }
    RWD_TRY(read_more());
  }
}

/// A log that was meant for a terminal has escape sequences such as ESC[32m.
std::string_view TextLines::without_colours(std::string_view line) {
  constexpr std::string_view escape = "\x1b[";
  if (line.find(escape) == std::string_view::npos) return line;
  colourless_.clear();
  for (std::size_t start = 0; (start = line.find(escape)) != std::string_view::npos;) {
    colourless_ += line.substr(0, start);
    const std::size_t last = line.find_first_not_of("0123456789;", start + escape.size());
    line.remove_prefix(std::min(last, line.size() - 1) + 1);
  }
  return colourless_ += line;
}

Result<std::optional<char>> TextLines::peek(std::size_t offset) {
  while (position_ + offset >= text_.size() && !reader_.at_end()) RWD_TRY(read_more());
  if (position_ + offset >= text_.size()) return std::optional<char>();
  return std::optional(text_[position_ + offset]);
}

std::string_view TextLines::take(std::size_t count) {
  const std::string_view taken = std::string_view(text_).substr(position_, count);
  position_ += taken.size();
  line_ = lines_ended_ + 1;
  lines_ended_ += std::ranges::count(taken, '\n');
  return taken;
}

void TextLines::rewind() {
  position_ = 0;
  line_ = lines_ended_ = 0;
  lacks_ending_ = false;
}

void TextLines::start_for_good() {
  rewind();
  keeps_all_ = false;
}

bool TextLines::is_past_head() const { return position_ >= limits::log_head_bytes; }

Error TextLines::locate(Error error) const { return at_line(path(), line_, std::move(error)); }

Error record_too_long() {
  return fail(Reason::Limit, "the record is longer than the limit of {} bytes", limits::line_bytes);
}

Error at_line(const std::string& path, std::int64_t line, Error error) {
  return with_facts(within(fmt::format("{}:{}", path, line), std::move(error)), {{"line", line}});
}

}  // namespace rwd
