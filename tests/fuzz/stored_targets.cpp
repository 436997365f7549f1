// The targets for Rewind's own binary formats.

#include <box2d/box2d.h>

#include "base/fail.h"
#include "box2d2/replay/playable.h"
#include "box2d2/replay/simulation.h"
#include "box2d2/run/frame_maker.h"
#include "box2d2/world/guard.h"
#include "check/recordings/info.h"
#include "check/recordings/open_run.h"
#include "check/recordings/record.h"
#include "check/recordings/replay.h"
#include "file/indexing.h"
#include "file/stored_snapshot.h"
#include "file/tick_reader.h"
#include "run/compare/body_filter.h"
#include "run/compare/divergence.h"
#include "rwd/capture.h"
#include "scenario/forms.h"
#include "scenario/toml/read_toml.h"

#include "box2d3/state/seen.h"
#include "box2d3/state/validate.h"
#include "fuzz/plain_chunks.h"
#include "fuzz/samples.h"

namespace rwd::fuzz {
namespace {

constexpr const char* box2d3_sample = RWD_SOURCE_DIR "/tests/data/box2d3/confetti.rwd";

/// Returns the paths.
Result<std::vector<std::string>> record_samples(const std::string& folder) {
  RWD_LET(busy, read_toml(busy_scenario, "busy"));
  RWD_LET(level, read_in_its_form(std::string(sample_level), "level"));
  RWD_LET(machines, load_scenario("machines"));
  std::vector<std::string> paths{folder + "/game.rwd"};
  RWD_TRY(record_game(paths[0]));
  for (Scenario* scenario : {&busy, &level, &machines}) {
    scenario->ticks = 2 * steps - 1;
    paths.push_back(fmt::format("{}/{}.rwd", folder, paths.size()));
    const Report report = record(*scenario, paths.back(), {.keyframe_interval = steps});
    if (report.failure) return *report.failure;
  }
  RWD_TRY(record_ring(paths.emplace_back(folder + "/ring.rwd")));
  return paths;
}

Result<Seeds> recording_seeds(const std::string& folder) {
  RWD_LET(paths, record_samples(folder));
  paths.emplace_back(box2d3_sample);
  Seeds seeds;
  for (const std::string& path : paths) {
    RWD_LET(file, File::open(path));
    RWD_LET(bytes, file.read_all());
    seeds.push_back(to_plain(bytes, ChunkKind::Index));
    if (path == paths[1]) seeds.push_back(to_plain(bytes));
  }
  return seeds;
}

/// An input with no index gets the one that fits its chunks.
Result<> write_recording(Bytes input, const std::string& path) {
  const Framed framed = to_framed(input, recording_magic);
  RWD_LET(file, File::create(path));
  RWD_TRY(file.write(framed.bytes));
  Buffer end;
  if (!framed.index_offset) {
    RWD_LET(so_far, File::open(path));
    RWD_TRY(append_chunk(ChunkKind::Index, scan(so_far).index, end));
  }
  append_bytes(end, bytes_of(make_footer(framed.index_offset.value_or(framed.bytes.size()))));
  return file.write(end);
}

/// A Player would stop at the first wrong digest, and a forger can make those right too.
Result<> play_unchecked(const Recording& recording, Simulation& simulation) {
  TickReader ticks(recording, WithPoses::Yes);
  std::vector<Event> events;
  const Tick end = std::min(simulation.tick() + steps, recording.last_tick());
  while (simulation.tick() < end) {
    RWD_LET(step, ticks.step_from(simulation.tick()));
    RWD_TRY(check_commands(step.input));
    RWD_TRY(simulation.advance(step.input, &events));
  }
  Keyframe reached;
  return simulation.capture(reached);
}

/// As `view` shows a file from another build.
Result<> follow_unchecked(const Recording& recording) {
  Keyframe keyframe;
  RWD_TRY(recording.read_keyframe(recording.first_tick(), keyframe));
  Simulation simulation;
  simulation.rules.first_followed = keyframe.tick;
  simulation.restore(keyframe);
  FrameMaker frames;
  RWD_TRY(frames.make(simulation, {}, Detail::Figures));
  if (!recording.header().poses) return {};
  RWD_TRY(play_unchecked(recording, simulation));
  RWD_TRY(frames.make(simulation, {}, Detail::Figures));
  return {};
}

/// A digest covers only poses, so a forger has the rest of each row to play with.
Result<> explain_box2d3(const std::string& path) {
  RWD_LET(forged, open_recorded_run(path));
  RWD_LET(sample, open_recorded_run(box2d3_sample));
  const Tick last = std::min(forged->ticks().last_tick(), sample->ticks().last_tick());
  RWD_TRY(forged->frame(last, Detail::Figures));
  for (const BodyFilter& filter : {BodyFilter(), BodyFilter{.ignore = {"confetti"}}})
    RWD_TRY(forged->search_causes(*sample, filter)->find_divergence(last));
  const Report report = replay(path, {});
  return report.failure ? *report.failure : Result<>();
}

Result<> run_recording(Bytes input, const std::string& folder) {
  const std::string path = folder + "/input.rwd";
  RWD_TRY(write_recording(input, path));
  static_cast<void>(Recording::open_intact_part(path));
  RWD_LET(recording, Recording::open(path));
  if (const Report report = info(recording); report.failure) return *report.failure;
  if (recording.header().engine == Engine::Box2d3) return explain_box2d3(path);
  RWD_TRY(follow_unchecked(recording));
  RWD_TRY(check_playable(recording));
  Simulation simulation;
  if (recording.starts_from_scene()) {
    RWD_TRY(check_scene(*recording.header().scene));
    RWD_LET(built, Simulation::start(*recording.header().scene));
    simulation = std::move(built);
    RWD_TRY(play_unchecked(recording, simulation));
  }
  for (const Tick tick : {recording.first_tick(), recording.last_tick()}) {
    Keyframe keyframe;
    RWD_TRY(recording.read_keyframe(tick, keyframe));
    simulation.restore(keyframe);
    RWD_TRY(play_unchecked(recording, simulation));
  }
  if (recording.index().unfinished_step != 0) {
    RWD_LET(unfinished, recording.read_unfinished_step());
    RWD_TRY(simulation.advance(unfinished));
  }
  RWD_TRY(TickReader(recording).scene_at(recording.last_tick()));
  RWD_TRY(Recording::open_checked(path));
  return {};
}

Result<Seeds> snapshot_seeds(const std::string& folder) {
  RWD_LET(paths, record_samples(folder));
  Seeds seeds;
  for (const std::string& path : paths) {
    RWD_LET(recording, Recording::open(path));
    Keyframe keyframe;
    RWD_TRY(recording.read_keyframe(steps, keyframe));
    const State& state = keyframe.state;
    using UserData = std::vector<std::uint64_t>;
    const StoredSnapshot stored{state,
                                {1, 2, 3},
                                UserData(state.bodies.size()),
                                UserData(state.fixtures.size()),
                                UserData(state.joints.size())};
    Buffer bytes(sizeof(Preamble));
    RWD_TRY(append_chunk(ChunkKind::Snapshot, stored, bytes));
    seeds.push_back(to_plain(bytes));
  }
  RWD_LET(file, File::open(RWD_SOURCE_DIR "/tests/corpus/v3/box2d3.snapshot"));
  RWD_LET(of_box2d3, file.read_all());
  seeds.push_back(to_plain(of_box2d3));
  return seeds;
}

/// The second round restores into a world that is in use.
Result<> run_snapshot(Bytes input, const std::string& /*folder*/) {
  const Buffer bytes = to_framed(input, snapshot_magic).bytes;
  if (StoredSnapshot stored; decode_snapshot(bytes, stored) && stored.box2d3) {
    RWD_LET(image, box2d3::validated(*stored.box2d3));
    return box2d3::validate(see(image));
  }
  const Snapshot snapshot = Snapshot::from_bytes(bytes);
  if (!snapshot) return snapshot.error();
  const auto world = std::make_unique<b2World>(b2Vec2(0, 0));
  for (int round = 0; round < 2; ++round) {
    RWD_TRY(restore(*world, snapshot));
    RWD_TRY(guarded(*world, [&] {
      for (Tick tick = 0; tick < steps; ++tick) world->Step(1.0F / 60, 8, 3);
    }));
  }
  RWD_TRY(capture(*world).to_bytes());
  return {};
}

}  // namespace

const Target recording_target{"recording", recording_seeds, run_recording, true};
const Target snapshot_target{"snapshot", snapshot_seeds, run_snapshot, true};

}  // namespace rwd::fuzz
