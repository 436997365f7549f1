#include "check/scenario_run/tick_sink.h"

#include "base/fail.h"
#include "box2d2/replay/playable.h"
#include "box2d2/state/digest.h"

namespace rwd {

Result<> DigestSink::begin(const Keyframe& first) {
  digests = {digest_of(first.state)};
  return {};
}

Result<> DigestSink::step(const Input& /*input*/, const StepResult& result, const ShowState& show) {
  digests.push_back(result.digest);
  if (wants_keyframe(std::ssize(digests) - 1)) {
    RWD_TRY(show([&](StoredState state, const Notes& /*notes*/) {
      checksum = chained_hash_of(state.of_box2d2());
      return Result<>();
    }));
  }
  return busy();
}

Result<> DigestSink::busy() { return progress_(std::max<Tick>(std::ssize(digests) - 1, 0), 0); }

Result<> FileSink::begin(const Keyframe& first) {
  RWD_LET(writer, Writer::create(path_, header_, first));
  writer.wants_keyframe = [this, by_interval = writer.wants_keyframe](Tick tick) {
    return by_interval(tick) || std::ranges::count(extra_keyframes_, tick) != 0;
  };
  writer_.emplace(std::move(writer));
  return {};
}

Result<> FileSink::step(const Input& input, const StepResult& result, const ShowState& show) {
  RWD_TRY(refuse_unreadable(writer_->last_tick(), check_commands(input)));
  RWD_TRY(writer_->append(input, result, show));
  return busy();
}

Result<> FileSink::busy() { return progress_(writer_ ? writer_->last_tick() : 0, 0); }

Result<const Writer*> FileSink::close(const Result<>& ran, Lifetime lifetime) {
  if (!ran) return writer_ ? writer_->abandon(ran.error(), lifetime) : ran.error();
  RWD_TRY(writer_->finish());
  return &*writer_;
}

}  // namespace rwd
