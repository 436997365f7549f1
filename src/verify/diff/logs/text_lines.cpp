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

Result<std::optional<std::string_view>> TextLines::next() {
  ++line_;
  for (std::size_t length = 0;;) {
    const std::string_view rest = std::string_view(text_).substr(position_);
    length = std::min(rest.find_first_of("\r\n", length), rest.size());
    if (length > limits::line_bytes) {
      return locate(
          fail(Reason::Limit, "the line is longer than the limit of {} bytes", limits::line_bytes));
    }
    const std::string_view ending = rest.substr(length, 2);
    if (reader_.at_end() || (!ending.empty() && ending != "\r")) {
      if (rest.empty()) return std::optional<std::string_view>();
      lacks_ending_ = ending.empty();
      position_ += length + (ending == "\r\n" ? 2 : ending.substr(0, 1).size());
      return std::optional(rest.substr(0, length));
    }
    text_.erase(0, std::exchange(position_, 0));
    RWD_TRY(reader_.read_more(text_));
  }
}

Error TextLines::locate(Error error) const {
  return with_facts(within(fmt::format("{}:{}", path(), line_), std::move(error)),
                    {{"line", line_}});
}

}  // namespace rwd
