#include "check/scenario_run/tick_sink.h"

#include "file/chunk_checks.h"
#include "base/fail.h"
#include "box2d2/state/digest.h"

namespace rwd {

Result<> DigestSink::begin(const Keyframe& first) {
  digests = {digest_of(first.state)};
  return {};
}

Result<> DigestSink::step(const Input& /*input*/, const StepResult& result) {
  digests.push_back(result.digest);
  return busy();
}

Result<> DigestSink::busy() { return progress_(std::max<Tick>(std::ssize(digests) - 1, 0), 0); }

Result<> DigestSink::keyframe(const Keyframe& keyframe) {
  checksum = chained_hash_of(keyframe.state);
  return {};
}

Result<> FileSink::begin(const Keyframe& first) {
  RWD_LET(writer, Writer::create(path_, header_, first));
  writer_.emplace(std::move(writer));
  return {};
}

Result<> FileSink::step(const Input& input, const StepResult& result) {
  RWD_TRY(refuse_unreadable(writer_->last_tick(), check_input(input)));
  RWD_TRY(writer_->append(input, result));
  return busy();
}

Result<> FileSink::busy() { return progress_(writer_ ? writer_->last_tick() : 0, 0); }

bool FileSink::wants_keyframe(Tick tick) const {
  return writer_->keyframe_due(tick) || std::ranges::count(extra_keyframes_, tick) != 0;
}

Result<const Writer*> FileSink::close(const Result<>& ran) {
  if (!ran) return writer_ ? writer_->abandon(ran.error()) : ran.error();
  RWD_TRY(writer_->finish());
  return &*writer_;
}

}  // namespace rwd
