// Opening, the lifecycle, and reading.

#include "timeline/impl.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/replay/playable.h"
#include "box2d2/state/tables.h"
#include "file/copy.h"

namespace rwd {

Error refusal(std::string_view why, std::string message) {
  return {Reason::Refused, std::move(message), {{"why", why}}};
}

Result<std::unique_ptr<Timeline::Impl>> Timeline::Impl::open(const std::string& source,
                                                             TimelineOptions options) {
  if (options.capacity == 1 || options.keyframe_interval < 1) {
    return fail(Reason::Usage,
                "a timeline's capacity is 0 or at least 2, and its keyframe interval at least 1.");
  }
  if (std::max({options.capacity - std::min<std::size_t>(options.capacity, 1),
                options.inbox_capacity, options.trace_capacity,
                static_cast<std::size_t>(options.keyframe_interval)}) > limits::window_ticks) {
    return fail(Reason::Limit, "a timeline's capacities and keyframe interval are limited to {}.",
                limits::window_ticks);
  }
  RWD_LET(plan, ContextPlan::make(options.layout));
  std::unique_ptr<Impl> impl(new Impl(std::move(options), std::move(plan)));
  RWD_TRY(impl->load(source));
  return impl;
}

Timeline::Impl::~Impl() { static_cast<void>(stop()); }

Result<> Timeline::Impl::load(const std::string& source) {
  if (!is_recording(source)) {
    RWD_LET(scenario, load_scenario(source));
    script_ = std::move(scenario);
    header_ = {.name = script_.name, .seed = script_.seed, .scene = script_.scene};
    RWD_LET(built, Simulation::start(script_.scene));
    live_ = std::move(built);
    return {};
  }
  RWD_LET(recording, Recording::open_checked(source));
  if (const std::vector<TickRange>& gaps = recording.index().gaps; !gaps.empty()) {
    return fail(Reason::BadInput,
                "{}: a resync has jumped from tick {} to {}, and a timeline's ticks follow one "
                "another. `rewind-cli view` shows such a run.",
                source, gaps[0].first - 1, gaps[0].last + 1);
  }
  const Tick length = recording.last_tick() - recording.first_tick();
  if (std::cmp_greater(length, limits::window_ticks)) {
    return fail(Reason::Limit, "{}: it has {} ticks, and a timeline holds at most {}.", source,
                length, limits::window_ticks);
  }
  header_ = recording.header();
  header_.parent.reset();
  history_.rules.digests_by_age = header_.digests_by_age;
  if (const Result<> playable = check_playable(recording); !playable) {
    if (!header_.poses || playable.error().reason != Reason::Fingerprint) return playable;
    history_.rules.first_followed = recording.first_tick();
  }
  if (header_.scene) RWD_TRY(blame_flaw(recording, check_scene(*header_.scene)));
  live_.rules = history_.rules;
  script_.name = header_.name;
  Keyframe first;
  RWD_TRY(recording.read_keyframe(recording.first_tick(), first));
  live_.restore(first);
  options_.capacity =
      std::max<std::size_t>({options_.capacity, static_cast<std::size_t>(length) + 1, 2});
  // A long recording gets fewer keyframes rather than all the memory there is.
  const auto affordable =
      static_cast<Tick>(length * byte_size(first.state) / (256 * limits::mebibyte));
  options_.keyframe_interval = std::max(options_.keyframe_interval, affordable);
  recording_ = std::move(recording);
  return {};
}

Result<> Timeline::Impl::check(unsigned needs) const {
  const bool started = lifecycle_ == Lifecycle::Running || lifecycle_ == Lifecycle::Suspended;
  const auto lacks = [&](unsigned need, bool met) { return (needs & need) != 0 && !met; };
  if (lacks(Started | Running | Suspended, started))
    return refusal("not_running", "the timeline has not started, or has stopped.");
  if (lacks(NewTicks, !is_game()))
    return refusal(
        "game_recording",
        "a game's recording cannot make new ticks without the game. It can only be previewed.");
  if (lacks(Running, lifecycle_ == Lifecycle::Running))
    return refusal("suspended", "the timeline is suspended. Resume it first.");
  if (lacks(Suspended, lifecycle_ == Lifecycle::Suspended))
    return refusal("not_suspended", "the timeline is not suspended.");
  if (lacks(NoBindingFault, !binding_fault_)) {
    return refusal("binding_fault",
                   "the binding has failed (" + binding_fault_->message + "). Call correct first.");
  }
  if (lacks(Previewing, previewing_))
    return refusal("not_previewing", "there is no preview. Call begin first.");
  if (lacks(NotPreviewing, !previewing_))
    return refusal("previewing", "the timeline is previewing. Confirm or cancel first.");
  if (lacks(NoTickFault, !tick_fault_))
    return refusal("tick_fault", "a tick has failed. Rewind and confirm to get out of it.");
  return {};
}

Result<> Timeline::Impl::admit(unsigned needs) {
  if (!in_callback_) return check(needs);
  reentered_ = true;
  return refusal("reentered", "a system or a binding may only read the timeline.");
}

Result<> Timeline::Impl::start(const Progress& progress, std::size_t extra_keyframe_bytes) {
  RWD_TRY(admit(0));
  if (lifecycle_ != Lifecycle::Created)
    return refusal("already_started", "a timeline starts only once.");
  Keyframe first;
  RWD_TRY(live_.capture(first));
  context_ = next_context_ = plan_.defaults();
  RWD_TRY(derive(live_, context_));
  history_.start(std::max<std::size_t>(options_.capacity, 1), options_.keyframe_interval, first,
                 plan_.projection_of(context_).size());
  inbox_.reserve(options_.inbox_capacity);
  trace_.reserve(options_.trace_capacity);
  events_.reserve(8 * first.state.bodies.size());

  HistoryEntry& entry = history_.at(first.tick);
  entry.commit = {first.tick, epoch_, ++revision_, ++sequence_, {}, live_.digest()};
  std::ranges::copy(plan_.projection_of(context_), entry.projection.begin());
  lifecycle_ = Lifecycle::Running;
  announce(&entry.commit, 0, -1);
  if (!recording_) return {};
  history_.extra_keyframes() = ExtraKeyframes(extra_keyframe_bytes);
  Result<> played = play_recording(progress);
  if (played && history_.oldest() != first.tick) {
    script_.notes.push_back(fmt::format(
        "note: the ticks before the switch_preset at tick {} are out of reach. `view` shows them.",
        history_.oldest() - 1));
  }
  if (played && live_.is_following()) {
    script_.notes.push_back(
        fmt::format("note: the recording does not replay here from tick {} on. Its stored poses "
                    "are exact, but only a replay gives contacts, impacts and joint forces.",
                    history_.rules.first_followed));
  }
  if (!is_game()) recording_.reset();
  if (!played) static_cast<void>(stop());
  return played;
}

Result<> Timeline::Impl::suspend() {
  RWD_TRY(admit(Running | NotPreviewing));
  lifecycle_ = Lifecycle::Suspended;
  return {};
}

Result<> Timeline::Impl::resume() {
  RWD_TRY(admit(Suspended));
  lifecycle_ = Lifecycle::Running;
  return {};
}

Result<> Timeline::Impl::stop() {
  RWD_TRY(admit(Started));
  lifecycle_ = Lifecycle::Stopped;
  present_lens_.expire();
  end_preview();
  inbox_.clear();
  announce(nullptr, history_.oldest(), history_.newest());
  history_ = {};
  return {};
}

TimelineStatus Timeline::Impl::status() const {
  TimelineStatus status{
      .lifecycle = lifecycle_,
      .mode = previewing_              ? HistoryMode::Previewing
              : options_.capacity == 0 ? HistoryMode::Disabled
                                       : HistoryMode::Ready,
      .tick_fault = tick_fault_.has_value(),
      .binding_fault = binding_fault_.has_value(),
      .can_confirm = previewing_ && (depth_ > 0 || is_dead_end()) && !binding_fault_ && !is_game(),
      .tick = live_.tick(),
      .preview_tick = live_.tick(),
      .window_from = live_.tick(),
      .epoch = epoch_,
      .revision = revision_,
      .pending = inbox_.size(),
      .dropped = dropped_,
      .frozen = static_cast<std::size_t>(std::ranges::count(live_.poses(), true, &Pose::frozen)),
      .restore_steps = restore_steps_};
  if (lifecycle_ != Lifecycle::Running && lifecycle_ != Lifecycle::Suspended) {
    status.digest = live_.digest();
    return status;
  }
  status.tick = history_.newest();
  status.preview_tick = status.tick - depth_;
  status.window_from = history_.oldest();
  status.count = options_.capacity == 0 ? 0 : status.tick - status.window_from + 1;
  status.digest = history_.at(status.tick).commit.digest;
  return status;
}

Result<View> Timeline::Impl::present() const {
  RWD_TRY(check(Started));
  if (mid_tick_)
    return refusal("reentered", "a derived slot may read only the view that it is given.");
  if (!present_view_ || present_view_->expired())
    present_view_ = present_lens_.show(plan_, live_.tick(), live_.poses(), context_);
  return *present_view_;
}

Result<Commit> Timeline::Impl::entry(Tick depth) const {
  RWD_TRY(check(Started));
  if (depth >= 0 && depth <= history_.newest() - history_.oldest())
    return history_.at(history_.newest() - depth).commit;
  return refusal("outside_window",
                 fmt::format("depth {} is outside the window, which reaches {} back.", depth,
                             history_.newest() - history_.oldest()));
}

Result<> Timeline::Impl::save(const std::string& path) const {
  RWD_TRY(check(Started));

  if (!is_game()) return history_.save(path, header_);
  // A game's window is always its whole recording.
  RWD_LET(file, OutputFile::create(path, recording_->path()));
  RWD_LET(copy, copy_recording(*recording_, history_.newest(), header_, std::move(file)));
  return copy.finish();
}

}  // namespace rwd
