#include "check/scenario_run/handover.h"

#include <array>

#include "base/within_memory.h"
#include "box2d2/replay/playable.h"
#include "box2d2/state/validate.h"
#include "check/process/child.h"
#include "check/process/wire.h"
#include "check/scenario_run/scenario_run.h"
#include "file/chunk_checks.h"

namespace rwd {
namespace {

/// Collects the new process's ticks, to be sent back.
class ReplySink final : public TickSink {
 public:
  ReplySink(Tick first_tick, const Progress& alive) : tick_(first_tick), alive_(alive) {}

  Result<> step(const Input& input, const StepResult& result, const ShowState& /*show*/) override {
    reply.ticks.inputs.push_back({tick_++, input, static_cast<std::uint32_t>(result.ignored)});
    reply.ticks.digests.push_back(result.digest);
    reply.censuses.push_back(result.census);
    return busy();
  }

  Result<> busy() override { return alive_(tick_, 0); }

  WireMessage reply;

 private:
  Tick tick_;
  const Progress& alive_;
};

Result<> play_request(const WireMessage& request, ReplySink& sink) {
  if (!request.keyframe) return fail(Reason::Usage, "no keyframe was handed over");
  RWD_TRY(validate(request.keyframe->state));
  RWD_TRY(check_block(request.ticks));
  Scenario stretch;
  stretch.ticks = request.ticks.first_tick + std::ssize(request.ticks.digests);
  for (const TimedInput& timed : request.ticks.inputs) {
    RWD_TRY(check_commands(timed.input));
    append_commands(timed.tick, timed.input, stretch.inputs);
  }
  return continue_scenario(stretch, *request.keyframe, sink, &sink.reply.keyframe.emplace());
}

}  // namespace

Result<> hand_over(const Scenario& scenario, Keyframe& keyframe, Tick end, TickSink& sink) {
  WireMessage request{.ticks = {.first_tick = keyframe.tick}, .keyframe = keyframe};
  for (Tick tick = keyframe.tick; tick < end; ++tick) {
    input_at(scenario, tick, request.ticks.inputs.emplace_back(TimedInput{tick}).input);
    request.ticks.digests.push_back(0);
  }
  Child child;
  RWD_TRY(child.launch_anew(handover_argument, request));
  std::optional<WireMessage> reply;
  for (std::uint64_t beats = 0; !reply;) {
    Child::wait_for_any(std::array{&child});
    // No timeout here. Progress is reported only when the child steps, so a sweep's own timeout
    // catches a hung child.
    reply = child.poll(std::chrono::years(1));
    if (const std::uint64_t now = child.beats(); std::exchange(beats, now) != now)
      RWD_TRY(sink.busy());
  }
  if (const bool crashed = reply->failed_tick != 0; crashed) {
    // All of its ticks were lost with it.
    const Error error = fail(Reason::EngineFault, "the process that took over at tick {}: {}",
                             keyframe.tick, reply->error->message);
    return with_facts(error, {{"tick", keyframe.tick + 1}});
  }
  // A stretch ends at the first tick that wants a keyframe.
  const ShowState show = [&](const TakeState& take) {
    return show_keyframe(reply->keyframe.value(), take);
  };
  const TickBlock& block = reply->ticks;
  for (std::size_t i = 0; i < block.digests.size(); ++i) {
    RWD_TRY(sink.step(
        block.inputs[i].input,
        {block.digests[i], reply->censuses[i], static_cast<int>(block.inputs[i].ignored)}, show));
  }
  if (reply->error) return *report_in(*reply).failure;
  keyframe = std::move(*reply->keyframe);
  return {};
}

int serve_handover() {
  return Child::serve_parent([](const WireMessage& request, const Progress& alive) {
    ReplySink sink(request.ticks.first_tick, alive);
    const Result<> played = within_memory([&] { return play_request(request, sink); });
    if (!played) sink.reply.error = to_message(played.error()).error;
    return std::move(sink.reply);
  });
}

}  // namespace rwd
