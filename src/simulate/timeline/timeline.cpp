#include "rwd/timeline/timeline.h"

#include "simulate/scenario/names.h"
#include "simulate/timeline/impl.h"
#include "snapshot/base/fail.h"

namespace rwd {

Result<Timeline> Timeline::open(const std::string& source, TimelineOptions options) {
  RWD_LET(engine, TimelineEngine::open(source, std::move(options)));
  return Timeline(std::move(engine));
}

Timeline::Timeline(std::unique_ptr<TimelineEngine> engine) : engine_(std::move(engine)) {}
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

Result<> Timeline::start() { return engine_->start(); }
Result<> Timeline::suspend() { return engine_->suspend(); }
Result<> Timeline::resume() { return engine_->resume(); }
Result<> Timeline::stop() { return engine_->stop(); }
Result<> Timeline::advance() { return engine_->advance(); }
Result<> Timeline::debug_step() { return engine_->debug_step(); }
Result<> Timeline::begin() { return engine_->begin(); }
Result<> Timeline::confirm() { return engine_->confirm(); }
Result<> Timeline::cancel() { return engine_->cancel(); }
Result<> Timeline::correct() { return engine_->correct(); }
Result<> Timeline::post(Message message) { return engine_->post(std::move(message)); }
Result<> Timeline::preview(Tick depth) { return engine_->preview(depth); }

TimelineStatus Timeline::status() const { return engine_->status(); }
Result<View> Timeline::present() const { return engine_->present(); }
Result<Commit> Timeline::entry(Tick depth) const { return engine_->entry(depth); }
std::vector<Event> Timeline::trace(Tick from) const { return engine_->trace().from(from); }
std::optional<std::uint32_t> Timeline::pick(Vec2 point) const {
  return engine_->shown().world().pick(point);
}
Result<> Timeline::save(const std::string& path) const { return engine_->save(path); }

Result<std::uint32_t> Timeline::find_body(const std::string& name) const {
  return Names(engine_->scene().value_or(Scene()).bodies).find(name);
}

}  // namespace rwd
