#include "simulate/scenario/document/text_file.h"

#include <array>
#include <cerrno>

#include <iconv.h>

#include "record/format/file.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"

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
  if (broken_) return fail(Reason::BadInput, "{}: unreadable UTF-16. Save it as UTF-8.", path_);
  RWD_TRY(read_bytes());
  if (!std::exchange(started_, true)) {
    while (!at_end_ && undecoded_.size() < 4) RWD_TRY(read_bytes());
    choose_encoding();
  }
  if (!from_utf16_) {
    text += std::exchange(undecoded_, {});
    return {};
  }
  std::string decoded(2 * undecoded_.size(), '\0');
  char* in = undecoded_.data();
  char* out = decoded.data();
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = decoded.size();
  iconv(from_utf16_.get(), &in, &in_left, &out, &out_left);
  text.append(decoded.data(), out);
  undecoded_.erase(0, undecoded_.size() - in_left);
  // EINVAL means that the rest of a character is still to come.
  broken_ = in_left != 0 && (errno != EINVAL || at_end_);
  return {};
}

Result<std::string> read_text(const std::string& path) {
  RWD_LET(file, File::open(path));
  std::size_t size = 0;
  const ByteSource source = [&](std::span<std::byte> buffer) -> Result<std::size_t> {
    RWD_LET(count, file.read(buffer));
    if ((size += count) <= limits::text_file_bytes) return count;
    return fail(Reason::Limit, "{}: larger than the limit of {} MiB for a text file", path,
                limits::text_file_bytes / limits::mebibyte);
  };
  std::string text;
  for (TextReader reader(source, path); !reader.at_end();) RWD_TRY(reader.read_more(text));
  return text;
}

}  // namespace rwd
