#include "scenario/document/text_file.h"

#include <array>
#include <cerrno>

#include <iconv.h>

#include "file/file.h"
#include "base/fail.h"
#include "base/limits.h"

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
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) from_utf16_.reset(converter, iconv_close);
}

Result<> TextReader::read_more(std::string& text) {
  RWD_TRY(read_bytes());
  if (!std::exchange(started_, true)) {
    while (!at_end_ && undecoded_.size() < 4) RWD_TRY(read_bytes());
    choose_encoding();
  }
  text += from_utf16_ ? decode_utf16() : std::exchange(undecoded_, {});
  return {};
}

std::string TextReader::decode_utf16() {
  std::string decoded(2 * undecoded_.size(), '\0');
  char* in = undecoded_.data();
  char* out = decoded.data();
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = decoded.size();
  while (iconv(from_utf16_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX) {
    const bool rest_is_to_come = errno == EINVAL && !at_end_;
    if (rest_is_to_come) break;
    const std::size_t broken = std::min<std::size_t>(in_left, 2);
    in += broken;
    in_left -= broken;
    *out++ = '\xff';
    --out_left;
  }
  decoded.resize(decoded.size() - out_left);
  undecoded_.erase(0, undecoded_.size() - in_left);
  return decoded;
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
