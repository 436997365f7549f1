#include "scenario/document/text_file.h"

#include <array>
#include <locale>

#include "base/fail.h"
#include "base/limits.h"
#include "file/file.h"

namespace rwd {

Result<> TextReader::read_bytes() {
  std::array<char, 16384> buffer{};
  RWD_LET(count, source_(std::as_writable_bytes(std::span(buffer))));
  undecoded_.append(buffer.data(), count);
  at_end_ = count == 0;
  return {};
}

void TextReader::choose_encoding() {
  const auto drop_mark = [&](std::string_view mark) {
    const bool found = undecoded_.starts_with(mark);
    if (found) undecoded_.erase(0, mark.size());
    return found;
  };
  // With no mark, UTF-16 shows by the zero half of each ASCII character.
  const auto zeros_from = [&](std::size_t first) {
    return undecoded_.size() >= 4 && undecoded_[first] == 0 && undecoded_[first + 2] == 0 &&
           undecoded_[1 - first] != 0;
  };
  if (drop_mark("\xef\xbb\xbf")) return;
  const bool big_endian = drop_mark("\xfe\xff") || zeros_from(0);
  if (!big_endian && !drop_mark("\xff\xfe") && !zeros_from(1)) return;
  utf16_order_ = big_endian ? std::endian::big : std::endian::little;
}

Result<> TextReader::read_more(std::string& text) {
  RWD_TRY(read_bytes());
  if (!std::exchange(started_, true)) {
    while (!at_end_ && undecoded_.size() < 4) RWD_TRY(read_bytes());
    choose_encoding();
  }
  text += utf16_order_ ? decode_utf16() : std::exchange(undecoded_, {});
  return {};
}

std::string TextReader::decode_utf16() {
  std::u16string units(undecoded_.size() / 2, 0);
  const std::size_t high = utf16_order_ == std::endian::big ? 0 : 1;
  const auto byte_at = [&](std::size_t at) { return static_cast<unsigned char>(undecoded_[at]); };
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>(256 * byte_at(2 * i + high) + byte_at(2 * i + 1 - high));

  const auto& utf8 =
      std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::u8string decoded(3 * units.size(), 0);
  const char16_t* in = units.data();
  const char16_t* const end = in + units.size();
  char8_t* out = decoded.data();
  for (std::mbstate_t state{}; utf8.out(state, in, end, in, out, decoded.data() + decoded.size(),
                                        out) == std::codecvt_base::error;
       ++in)
    *out++ = 0xff;
  undecoded_.erase(0, 2 * (in - units.data()));
  // What is left is part of a character, and the rest may be still to come.
  return std::string(decoded.data(), out) + (at_end_ && !undecoded_.empty() ? "\xff" : "");
}

Result<std::string> read_text(const std::string& path) {
  RWD_LET(file, File::open(path));
  std::size_t size = 0;
  const ByteSource source = [&](std::span<std::byte> buffer) -> Result<std::size_t> {
    RWD_LET(count, file.read(buffer));
    size += count;
    if (size <= limits::text_file_bytes) return count;
    return fail(Reason::Limit, "{}: larger than the limit of {} MiB for a text file", path,
                limits::text_file_bytes / limits::mebibyte);
  };
  std::string text;
  for (TextReader reader(source, path); !reader.at_end();) RWD_TRY(reader.read_more(text));
  return text;
}

}  // namespace rwd
