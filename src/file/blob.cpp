#include "file/blob.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"

namespace rwd {
namespace {

/// To store this many bytes costs about as much as to begin another run.
constexpr std::size_t grain = 16;

bool differ_at(Bytes a, Bytes b, std::size_t offset, std::size_t most) {
  const std::size_t count = std::min(most, a.size() - offset);
  return std::memcmp(&a[offset], &b[offset], count) != 0;
}

/// Where bytes have come or gone: at the place that leaves the most equal before and after it.
std::size_t find_resize(Bytes old, Bytes now) {
  const std::size_t common = std::min(old.size(), now.size());
  if (old.size() == now.size()) return common;
  std::size_t best = 0;
  std::ptrdiff_t loss = 0;
  for (std::size_t offset = 0; offset < common; offset += grain) {
    loss += differ_at(old.first(common), now, offset, grain) ? 1 : 0;
    loss -= differ_at(old.last(common), now.last(common), offset, grain) ? 1 : 0;
    if (loss > 0) continue;
    loss = 0;
    best = std::min(offset + grain, common);
  }
  return best;
}

void add_run(std::size_t offset, Bytes bytes, BlobChanges& changes) {
  if (bytes.empty()) return;
  std::vector<BlobRun>& runs = changes.runs;
  if (runs.empty() || runs.back().offset + runs.back().size != offset)
    runs.push_back({static_cast<std::uint32_t>(offset), 0});
  runs.back().size += static_cast<std::uint32_t>(bytes.size());
  append_bytes(changes.bytes, bytes);
}

/// For two stretches of one size, of which `now` begins at `start` in its blob.
void add_differences(Bytes old, Bytes now, std::size_t start, BlobChanges& changes) {
  constexpr std::size_t page = 64 * grain;
  for (std::size_t offset = 0; offset < now.size();) {
    if (offset % page == 0 && !differ_at(old, now, offset, page)) {
      offset += page;
      continue;
    }
    if (differ_at(old, now, offset, grain))
      add_run(start + offset, now.subspan(offset, std::min(grain, now.size() - offset)), changes);
    offset += grain;
  }
}

BlobChanges changes_between(Bytes old, Bytes now) {
  const std::size_t head = find_resize(old, now);
  const std::size_t tail = std::min(old.size(), now.size()) - head;
  BlobChanges changes{static_cast<std::uint32_t>(now.size()), static_cast<std::uint32_t>(head)};
  add_differences(old.first(head), now.first(head), 0, changes);
  add_run(head, now.subspan(head, now.size() - head - tail), changes);
  add_differences(old.last(tail), now.last(tail), now.size() - tail, changes);
  return changes;
}

bool apply_changes(const BlobChanges& changes, std::vector<std::uint8_t>& blob) {
  const std::size_t size = changes.size;
  if (size > limits::chunk_bytes || changes.resized_at > std::min(size, blob.size())) return false;
  const auto place = blob.begin() + changes.resized_at;
  if (size < blob.size()) {
    blob.erase(place, place + (blob.size() - size));
  } else {
    blob.insert(place, size - blob.size(), 0);
  }
  std::span bytes = changes.bytes;
  for (const BlobRun& run : changes.runs) {
    if (run.size > bytes.size() || std::uint64_t{run.offset} + run.size > size) return false;
    std::ranges::copy(bytes.first(run.size), blob.begin() + run.offset);
    bytes = bytes.subspan(run.size);
  }
  return bytes.empty();
}

}  // namespace

void note_blob(Bytes earlier, Bytes blob, Notes& news) {
  constexpr std::size_t table_bytes = 40;
  BlobChanges changes = changes_between(earlier, blob);
  if (table_bytes + std::span(changes.runs).size_bytes() + changes.bytes.size() < blob.size()) {
    news.blob_changes = std::move(changes);
  } else {
    append_bytes(news.blob, blob);
  }
}

Result<> take_blob(std::vector<std::uint8_t>& blob, const Notes& news) {
  if (!news.blob_changes) {
    blob = news.blob;
  } else if (!apply_changes(*news.blob_changes, blob)) {
    return fail(Reason::Damaged, "the changes of a blob do not fit the one before");
  }
  return {};
}

}  // namespace rwd
