#include "rwd/verify/record.h"

#include "rwd/core/fail.h"
#include "rwd/physics/fingerprint.h"
#include "rwd/replay/simulation.h"
#include "rwd/verify/info.h"

namespace rwd {
namespace {

Result<> run(const Scenario& scenario, Simulation& simulation, Writer& writer,
             const Progress& progress) {
  Input input;
  Keyframe keyframe;
  while (simulation.tick() < scenario.ticks) {
    input_at(scenario, simulation.tick(), input);
    RWD_LET(result, simulation.advance(input));
    RWD_TRY(writer.append(input, result));
    if (writer.keyframe_due()) {
      RWD_TRY(simulation.capture(keyframe));
      RWD_TRY(writer.add_keyframe(keyframe));
    }
    RWD_TRY(progress(simulation.tick(), scenario.ticks));
  }
  return {};
}

}  // namespace

Report record(const Scenario& scenario, const std::string& path, const RecordOptions& options) {
  RWD_LET(simulation, Simulation::start(scenario.scene));
  Keyframe first;
  RWD_TRY(simulation.capture(first));
  const Header header{.name = scenario.name,
                      .seed = scenario.seed,
                      .keyframe_interval = options.keyframe_interval,
                      .fingerprint = local_fingerprint(),
                      .scene = scenario.scene};
  RWD_LET(writer, Writer::create(path, header, first));
  if (const Result<> ran = run(scenario, simulation, writer, options.progress); !ran) {
    return writer.abandon(ran.error());
  }
  RWD_TRY(writer.finish());
  return summary_of(header, writer.index(), writer.bytes());
}

}  // namespace rwd
