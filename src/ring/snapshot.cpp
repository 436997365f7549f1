// The members of Snapshot that are the same on every engine.

#include "base/fail.h"
#include "base/never_destroyed.h"
#include "ring/engine.h"

namespace rwd {

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : content_(other.content_ ? std::make_unique<SnapshotContent>(*other.content_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(Snapshot other) noexcept {
  content_ = std::move(other.content_);
  return *this;
}

Snapshot::operator bool() const { return content_ && !content_->error; }

const Error& Snapshot::error() const {
  static const Error& empty = *never_destroyed(
      fail(Reason::Usage, "the snapshot is empty. Assign it the result of capture or from_bytes."));
  return content_ ? content_->error.value() : empty;
}

Bytes Snapshot::blob() const { return *this ? content_->blob : Bytes(); }

std::uint64_t Snapshot::checksum() const { return *this ? content_->checksum() : 0; }
std::uint64_t Snapshot::digest() const { return *this ? content_->digest() : 0; }

}  // namespace rwd
