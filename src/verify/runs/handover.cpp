#include "verify/runs/handover.h"

#include <array>

#include <unistd.h>

#include "simulate/reader/chunk_checks.h"
#include "simulate/replay/simulation.h"
#include "snapshot/base/fail.h"
#include "snapshot/state/validate.h"
#include "verify/process/process.h"
#include "verify/process/wire.h"

namespace rwd {
namespace {

/// Sent after each step, ahead of the reply. No zstd frame starts with it.
constexpr std::byte sign_of_life{0};

Result<> send_message(const WireMessage& message, File& file) {
  Buffer bytes;
  RWD_TRY(encode(message, bytes));
  return file.write(bytes);
}

Result<> receive_message(const File& file, WireMessage& message) {
  RWD_LET(bytes, file.read_all());
  return decode(bytes, message);
}

Result<Buffer> read_reply(File pipe, TickSink& sink) {
  Buffer reply;
  for (std::array<std::byte, 65536> bytes{};;) {
    RWD_LET(count, pipe.read(bytes));
    if (count == 0) break;
    reply.insert(reply.end(), bytes.begin(), bytes.begin() + count);
    RWD_TRY(sink.busy());
  }
  reply.erase(reply.begin(),
              std::ranges::find_if(reply, [](std::byte byte) { return byte != sign_of_life; }));
  return reply;
}

/// The request has an input for every tick. This fills in their results, as far as it gets.
Result<> play_request(WireMessage& message, File& output) {
  if (!message.keyframe) return fail(Reason::Usage, "no keyframe was handed over");
  RWD_TRY(validate(message.keyframe->state));
  RWD_TRY(check_block(message.ticks));
  Simulation simulation;
  simulation.restore(*message.keyframe);
  message.ticks.digests.clear();
  for (TimedInput& timed : message.ticks.inputs) {
    RWD_LET(result, simulation.advance(timed.input));
    timed.ignored = result.ignored;
    message.ticks.digests.push_back(result.digest);
    message.censuses.push_back(result.census);
    RWD_TRY(output.write(bytes_of(sign_of_life)));
  }
  return simulation.capture(*message.keyframe);
}

}  // namespace

Result<> hand_over(const Scenario& scenario, Keyframe& keyframe, Tick end, TickSink& sink) {
  WireMessage message{.ticks = {.first_tick = keyframe.tick}, .keyframe = keyframe};
  for (Tick tick = keyframe.tick; tick < end; ++tick) {
    input_at(scenario, tick, message.ticks.inputs.emplace_back(TimedInput{tick}).input);
    message.ticks.digests.push_back(0);
  }
  RWD_LET(request, File::in_memory());
  RWD_LET(pipe, open_pipe());
  RWD_TRY(send_message(message, request));
  RWD_LET(child, launch({.arguments = {"/proc/self/exe", std::string(handover_argument)},
                         .input = request.descriptor(),
                         .output = pipe.writing.descriptor()}));
  pipe.writing = File(-1, "");
  const Result<Buffer> reply = read_reply(std::move(pipe.reading), sink);
  const Exit exit = wait_for(child);
  RWD_TRY(reply);
  if (exit.status != 0) {
    return with_facts(fail(Reason::EngineFault, "the process that took over at tick {} {}",
                           keyframe.tick, exit.text()),
                      {{"tick", keyframe.tick + 1}});
  }
  RWD_TRY(decode(*reply, message));
  const TickBlock& block = message.ticks;
  for (std::size_t i = 0; i < block.digests.size(); ++i) {
    RWD_TRY(sink.step(block.inputs[i].input, {block.digests[i], message.censuses[i],
                                              static_cast<int>(block.inputs[i].ignored)}));
  }
  if (message.error) return *report_in(message).failure;
  keyframe = std::move(*message.keyframe);
  return {};
}

int serve_handover() {
  WireMessage message;
  if (!receive_message(File(STDIN_FILENO, "standard input"), message)) return 2;
  File output(STDOUT_FILENO, "standard output");
  const Result<> played = within_memory([&] { return play_request(message, output); });
  if (!played) message.error = to_message(played.error()).error;
  return send_message(message, output) ? 0 : 2;
}

}  // namespace rwd
