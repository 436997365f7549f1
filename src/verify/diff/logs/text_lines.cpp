#include "verify/diff/logs/text_lines.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"

namespace rwd {
namespace {

constexpr std::size_t sniffed_bytes = 64;

}  // namespace

Result<TextLines> TextLines::open(ByteSource source, std::string path) {
  TextLines lines(std::move(source), std::move(path));
  while (!lines.at_end_ && lines.undecoded_.size() < 2 * sniffed_bytes) RWD_TRY(lines.read_more());
  lines.detect_encoding();
  lines.decode();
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
    if (at_end_ || (!ending.empty() && ending != "\r")) {
      if (rest.empty()) return std::optional<std::string_view>();
      lacks_ending_ = ending.empty();
      position_ += length + (ending == "\r\n" ? 2 : ending.substr(0, 1).size());
      return std::optional(rest.substr(0, length));
    }
    text_.erase(0, std::exchange(position_, 0));
    RWD_TRY(read_more());
    decode();
  }
}

Error TextLines::locate(Error error) const {
  return with_facts(within(fmt::format("{}:{}", path_, line_), std::move(error)),
                    {{"line", line_}});
}

Result<> TextLines::read_more() {
  std::array<char, 16384> buffer{};
  RWD_LET(count, source_(std::as_writable_bytes(std::span(buffer))));
  undecoded_.append(buffer.data(), count);
  at_end_ = count == 0;
  return {};
}

void TextLines::detect_encoding() {
  const auto drop_mark = [&](std::string_view mark) {
    const bool found = undecoded_.starts_with(mark);
    if (found) undecoded_.erase(0, mark.size());
    return found;
  };
  // With no mark, UTF-16 shows by the zero half of each ASCII character.
  const auto zeros_from = [&](std::size_t first) {
    return undecoded_.size() >= 4 && undecoded_[first] == 0 && undecoded_[first + 2] == 0;
  };
  if (drop_mark("\xef\xbb\xbf")) return;
  if (drop_mark("\xfe\xff") || zeros_from(0)) {
    encoding_ = Encoding::Utf16Big;
  } else if (drop_mark("\xff\xfe") || zeros_from(1)) {
    encoding_ = Encoding::Utf16Little;
  }
}

void TextLines::decode() {
  if (encoding_ == Encoding::Utf8) {
    text_ += undecoded_;
    undecoded_.clear();
    return;
  }
  const std::size_t low = encoding_ == Encoding::Utf16Little ? 0 : 1;
  std::size_t unit = 0;
  for (; unit + 2 <= undecoded_.size(); unit += 2) {
    const char letter = undecoded_[unit + low];
    const bool ascii = undecoded_[unit + 1 - low] == 0 && static_cast<unsigned char>(letter) < 0x80;
    text_ += ascii ? letter : '?';
  }
  undecoded_.erase(0, unit);
  // Half a character must spoil its line rather than vanish.
  if (at_end_ && !std::exchange(undecoded_, {}).empty()) text_ += '?';
}

}  // namespace rwd
