// A game that has its own fmt, xxHash and FlatBuffers in one file with the amalgamation, as a
// unity build would put them.

#define FMT_HEADER_ONLY
#define XXH_INLINE_ALL
#include <flatbuffers/flatbuffers.h>
#include <fmt/format.h>
#include <xxhash.h>

#include "rwd.cpp"

std::string use_own_copies() {
  return fmt::format("{} {}", XXH3_64bits("", 0), flatbuffers::FlatBufferBuilder().GetSize());
}
