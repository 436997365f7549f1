#include "rwd/timeline.h"

#include "base/fail.h"
#include "box2d2/live/linked_build.h"
#include "scenario/names.h"
#include "timeline/impl.h"

namespace rwd {

Result<Timeline> Timeline::open(const std::string& source, TimelineOptions options) {
  RWD_TRY(check_linked_box2d());
  RWD_LET(impl, Timeline::Impl::open(source, std::move(options)));
  return Timeline(std::move(impl));
}

Timeline::Timeline(std::unique_ptr<Timeline::Impl> impl) : impl_(std::move(impl)) {}
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

Result<> Timeline::start() { return impl_->start(); }
Result<> Timeline::suspend() { return impl_->suspend(); }
Result<> Timeline::resume() { return impl_->resume(); }
Result<> Timeline::stop() { return impl_->stop(); }
Result<> Timeline::advance() { return impl_->advance(); }
Result<> Timeline::debug_step() { return impl_->debug_step(); }
Result<> Timeline::begin() { return impl_->begin(); }
Result<> Timeline::confirm() { return impl_->confirm(); }
Result<> Timeline::cancel() { return impl_->cancel(); }
Result<> Timeline::correct() { return impl_->correct(); }
Result<> Timeline::post(Message message) { return impl_->post(std::move(message)); }
Result<> Timeline::preview(Tick depth) { return impl_->preview(depth); }

TimelineStatus Timeline::status() const { return impl_->status(); }
Result<View> Timeline::present() const { return impl_->present(); }
Result<Commit> Timeline::entry(Tick depth) const { return impl_->entry(depth); }
std::vector<Event> Timeline::trace(Tick from) const { return impl_->trace().from(from); }
std::optional<std::uint32_t> Timeline::pick(Vec2 point) const { return impl_->shown().pick(point); }
Result<> Timeline::save(const std::string& path) const { return impl_->save(path); }

Result<std::uint32_t> Timeline::find_body(const std::string& name) const {
  return Names(impl_->scene().value_or(Scene()).bodies).find(name);
}

}  // namespace rwd
