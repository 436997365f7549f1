#include "check/recordings/record.h"

#include "base/fail.h"
#include "box2d2/tape/fingerprint.h"
#include "check/recordings/info.h"

namespace rwd {
Report record(const Scenario& scenario, const std::string& path, const RecordOptions& options) {
  const Header header{.name = scenario.name,
                      .seed = scenario.seed,
                      .keyframe_interval = options.keyframe_interval,
                      .fingerprint = local_fingerprint(),
                      .scene = scenario.scene};
  FileSink sink(path, header, options.extra_keyframes, out_of(scenario.ticks, options.progress));
  RunCounters counters;
  const Result<const Writer*> written =
      sink.close(run_scenario(scenario, options.run, sink, counters), options.lifetime);
  Report report = written ? Report(summary_of(header, **written)) : written.error();
  if (written && counters.unmet) report.failure = counters.unmet;
  if (options.run.interleaving != Interleaving::Tight) {
    report.facts.emplace_back("interleaving", name_of(options.run.interleaving));
    append(report.facts, counters.facts());
  }
  return report;
}

}  // namespace rwd
