#include "check/recordings/kept_stream.h"

#include "base/try.h"

namespace rwd {

Result<std::size_t> KeptStream::read(long& offset, std::span<std::byte> buffer) {
  const auto failure = [&] { return io_error(pipe_.path(), "keep a copy"); };
  if (!copy_) copy_.reset(std::tmpfile());
  if (!copy_ || std::fseek(copy_.get(), offset, SEEK_SET) != 0) return failure();
  std::size_t count = 0;
  if (offset < size_) {
    count = std::fread(buffer.data(), 1, buffer.size(), copy_.get());
    if (count == 0) return failure();
  } else {
    RWD_LET(fresh, pipe_.read(buffer));
    count = std::fwrite(buffer.data(), 1, fresh, copy_.get());
    if (count != fresh) return failure();
    size_ += static_cast<long>(count);
  }
  offset += static_cast<long>(count);
  return count;
}

}  // namespace rwd
