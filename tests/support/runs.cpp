#include "support/runs.h"

#include "file/indexing.h"
#include "file/pose_block.h"
#include "file/tick_reader.h"

namespace rwd::test {

Scenario scenario_from(const std::string& toml) {
  const Scratch scratch;
  return must(load_scenario(scratch.write("test.toml", toml)));
}

Scenario rewind_lab() { return must(load_scenario(source_path("scenarios/rewind-lab.toml"))); }

Simulation simulate(const Scenario& scenario, Tick tick) {
  Simulation simulation = must(Simulation::start(scenario.scene));
  continue_to(simulation, scenario, tick);
  return simulation;
}

void continue_to(Simulation& simulation, const Scenario& scenario, Tick tick) {
  for (Input input; simulation.tick() < tick;) {
    input_at(scenario, simulation.tick(), input);
    must(simulation.advance(input));
  }
}

Keyframe keyframe_of(const Simulation& simulation) {
  Keyframe keyframe;
  must(simulation.capture(keyframe));
  return keyframe;
}

void make_unplayable(Header& header) { header.fingerprint.build.polygon_vertices = 12; }

/// A Writer would refuse much of this, so the chunks are put together here.
void forge(const std::string& from, const std::string& to, const Forgery& forgery) {
  const Recording recording = must(Recording::open(from));
  Header header = recording.header();
  if (forgery.header) forgery.header(header);
  Buffer bytes(sizeof(Preamble));
  std::ranges::copy(bytes_of(make_preamble(recording_magic)), bytes.begin());
  must(append_chunk(ChunkKind::Header, header, bytes));
  Index index = start_index(header);
  const auto copy_keyframe = [&] {
    if (recording.keyframe_before(index.last_tick) != index.last_tick) return;
    Keyframe keyframe;
    must(recording.read_keyframe(index.last_tick, keyframe));
    if (forgery.keyframe) forgery.keyframe(keyframe);
    index.keyframes.push_back({index.last_tick, bytes.size()});
    must(append_chunk(ChunkKind::Keyframe, keyframe, bytes));
  };
  TickReader ticks(recording, WithPoses::Yes);
  PoseBlock poses;
  for (copy_keyframe(); index.last_tick < recording.last_tick(); copy_keyframe()) {
    auto [stored, result] = must(ticks.step_from(index.last_tick));
    Input input = stored;
    if (forgery.step) forgery.step(index.last_tick, input, result);
    TickBlock block{index.last_tick,
                    index.chain,
                    {result.digest},
                    {{index.last_tick, input, 0, result.state_hash, result.hashes}},
                    result.census};
    add_to_index(index, block, bytes.size());
    must(append_block(block, header.poses, poses, bytes));
  }
  const Footer footer = make_footer(bytes.size());
  must(append_chunk(ChunkKind::Index, index, bytes));
  File file = must(File::create(to));
  must(file.write(bytes));
  must(file.write(bytes_of(footer)));
}

}  // namespace rwd::test
