#include "rwd/record.h"

#include <array>

#include "c/objects.h"

namespace rwd::c {
namespace {

using Recorders = Handles<rwd_recorder, Recorder>;

Result<RecorderOptions> options_from(const rwd_recorder_options* given) {
  constexpr std::array tapes{Tape::Checked, Tape::Near, Tape::Full};
  RecorderOptions options;
  if (given == nullptr) return options;
  if (static_cast<std::size_t>(given->tape) >= tapes.size())
    return Error{Reason::Usage, "tape is none of the RWD_TAPE values."};
  if (given->name != nullptr) options.name = given->name;
  if (given->keyframe_interval != 0) options.keyframe_interval = given->keyframe_interval;
  if (given->flush_interval != 0) options.flush_interval = given->flush_interval;
  options.keep_ticks = given->keep_ticks;
  options.tape = tapes.at(given->tape);
  options.keep_file_open = !given->close_file_between_writes;
  options.fixed_scenery = given->fixed_scenery;
  options.poses = !given->no_poses;
  if (given->name_body != nullptr) {
    options.name_body = [name_body = given->name_body, user = given->user](const auto& body) {
      const char* name = name_body(user, as_argument(body));
      return name != nullptr ? name : "";
    };
  }
  return options;
}

Result<rwd_recorder*> new_recorder(auto&& world_or_ring, const char* path,
                                   const rwd_recorder_options* options) {
  RWD_TRY(check_given(path, "the path"));
  RWD_LET(chosen, options_from(options));
  return Recorders::add(std::make_shared<Recorder>(world_or_ring, path, std::move(chosen)));
}

rwd_error* tell_recorder(const char* function, const rwd_recorder* recorder, auto use) {
  return call(function, [&]() -> Result<> {
    RWD_LET(held, object_of<Recorders>(recorder, "the recorder"));
    return use(*held);
  });
}

rwd_error* step_recorder(const char* function, const rwd_recorder* recorder, auto... arguments) {
  return tell_recorder(function, recorder, [&](Recorder& held) {
    held.step(arguments...);
    return Result<>();
  });
}

}  // namespace

extern "C" {

RWD_C rwd_error* rwd_snapshot_to_bytes(const rwd_snapshot* snapshot, rwd_bytes* bytes) {
  return call_for(__func__, bytes, [&]() -> Result<rwd_bytes> {
    RWD_LET(held, object_of<Snapshots>(snapshot, "the snapshot"));
    const std::scoped_lock lock(held->bytes_mutex);
    if (held->bytes.empty()) {
      RWD_LET(made, held->snapshot.to_bytes());
      held->bytes = std::move(made);
    }
    return rwd_bytes{held->bytes.data(), held->bytes.size()};
  });
}

RWD_C rwd_error* rwd_snapshot_from_bytes(const void* bytes, size_t size, rwd_snapshot** snapshot) {
  return call_for(__func__, snapshot, [&]() -> Result<rwd_snapshot*> {
    RWD_LET(given, bytes_given(bytes, size, "the data"));
    return handle_of(Snapshot::from_bytes(given));
  });
}

RWD_C rwd_error* rwd_recorder_create(rwd_world world, const char* path,
                                     const rwd_recorder_options* options, rwd_recorder** recorder) {
  return call_for(__func__, recorder, [&]() -> Result<rwd_recorder*> {
    RWD_TRY(check_given(world, "the world"));
    return new_recorder(world_of(world), path, options);
  });
}

RWD_C rwd_error* rwd_recorder_create_for_ring(rwd_rollback* ring, const char* path,
                                              const rwd_recorder_options* options,
                                              rwd_recorder** recorder) {
  return call_for(__func__, recorder, [&]() -> Result<rwd_recorder*> {
    RWD_LET(held, object_of<Rings>(ring, "the ring"));
    RWD_LET(made, new_recorder(held->ring, path, options));
    if (const auto added = Recorders::find(made); added->status()) held->recorder = added;
    return made;
  });
}

RWD_C rwd_error* rwd_recorder_free(rwd_recorder* recorder) {
  return free_handle<Recorders>(__func__, recorder, "the recorder");
}

#if RWD_BOX2D == 3
RWD_C rwd_error* rwd_recorder_step(rwd_recorder* recorder, float time_step, int sub_steps) {
  return step_recorder(__func__, recorder, time_step, sub_steps);
}
#else
RWD_C rwd_error* rwd_recorder_step(rwd_recorder* recorder, float time_step, int velocity_iterations,
                                   int position_iterations) {
  return step_recorder(__func__, recorder, time_step, velocity_iterations, position_iterations);
}
#endif

RWD_C rwd_error* rwd_recorder_attach(rwd_recorder* recorder, const void* bytes, size_t size) {
  return tell_recorder(__func__, recorder, [&](Recorder& held) -> Result<> {
    RWD_LET(given, bytes_given(bytes, size, "the data"));
    held.attach(given);
    return {};
  });
}

RWD_C rwd_error* rwd_recorder_status(const rwd_recorder* recorder) {
  return tell_recorder(__func__, recorder, [](const Recorder& held) { return held.status(); });
}

RWD_C rwd_error* rwd_recorder_tick(const rwd_recorder* recorder, rwd_tick* tick) {
  return call_for(__func__, tick, [&]() -> Result<rwd_tick> {
    RWD_LET(held, object_of<Recorders>(recorder, "the recorder"));
    return held->tick();
  });
}

RWD_C rwd_error* rwd_recorder_save(rwd_recorder* recorder, const char* path) {
  return tell_recorder(__func__, recorder, [&](Recorder& held) -> Result<> {
    RWD_TRY(check_given(path, "the path"));
    return held.save(path);
  });
}

RWD_C rwd_error* rwd_recorder_close(rwd_recorder* recorder) {
  return tell_recorder(__func__, recorder, [](Recorder& held) { return held.close(); });
}

RWD_C rwd_error* rwd_recorder_close_at(rwd_recorder* recorder, rwd_tick last_tick) {
  return tell_recorder(__func__, recorder, [&](Recorder& held) { return held.close(last_tick); });
}

RWD_C rwd_error* rwd_recover(const char* partial_path, const char* path) {
  return call(__func__, [&]() -> Result<> {
    RWD_TRY(check_given(partial_path, "the partial file's path"));
    RWD_TRY(check_given(path, "the path"));
    return recover(partial_path, path);
  });
}

}  // extern "C"
}  // namespace rwd::c
