#include "verify/recordings/record.h"

#include "record/tape/fingerprint.h"
#include "simulate/reader/chunk_checks.h"
#include "snapshot/base/fail.h"
#include "verify/recordings/info.h"

namespace rwd {
namespace {

class FileSink final : public TickSink {
 public:
  FileSink(const Scenario& scenario, const std::string& path, const RecordOptions& options)
      : path_(path),
        options_(options),
        ticks_(scenario.ticks),
        header_{.name = scenario.name,
                .seed = scenario.seed,
                .keyframe_interval = options.keyframe_interval,
                .fingerprint = local_fingerprint(),
                .scene = scenario.scene} {}

  Result<> begin(const Keyframe& first) override {
    RWD_LET(writer, Writer::create(path_, header_, first));
    writer_.emplace(std::move(writer));
    return {};
  }

  Result<> step(const Input& input, const StepResult& result) override {
    RWD_TRY(refuse_unreadable(writer_->last_tick(), check_input(input)));
    RWD_TRY(writer_->append(input, result));
    return busy();
  }

  Result<> busy() override { return options_.progress(writer_ ? writer_->last_tick() : 0, ticks_); }

  [[nodiscard]] bool wants_keyframe(Tick tick) const override {
    return writer_->keyframe_due(tick) || std::ranges::count(options_.extra_keyframes, tick) != 0;
  }

  Result<> keyframe(const Keyframe& keyframe) override { return writer_->add_keyframe(keyframe); }

  Report close(const Result<>& ran) {
    if (!ran) return writer_ ? writer_->abandon(ran.error()) : ran.error();
    RWD_TRY(writer_->finish());
    return summary_of(header_, writer_->index(), writer_->bytes());
  }

 private:
  const std::string& path_;
  const RecordOptions& options_;
  Tick ticks_;
  Header header_;
  std::optional<Writer> writer_;
};

}  // namespace

Report record(const Scenario& scenario, const std::string& path, const RecordOptions& options) {
  FileSink sink(scenario, path, options);
  RunCounters counters;
  Report report = sink.close(run_scenario(scenario, options.run, sink, counters));
  if (options.run.interleaving != Interleaving::Tight) {
    report.facts.emplace_back("interleaving", name_of(options.run.interleaving));
    append(report.facts, counters.facts());
  }
  return report;
}

}  // namespace rwd
