// Messages, and making a tick.

#include "base/fail.h"
#include "base/leaves.h"
#include "base/limits.h"
#include "box2d2/replay/playable.h"
#include "box2d2/scene/scene_check.h"
#include "run/float_mode.h"
#include "scenario/command_keys.h"
#include "scenario/presets.h"
#include "timeline/impl.h"

namespace rwd {
namespace {

bool names_an_object(CommandKind kind) {
  return std::ranges::any_of(keys_of(kind), [](const CommandKey& key) {
    return key.slot == CommandSlot::Body || key.slot == CommandSlot::Joint;
  });
}

Result<> check_command(const Command& command) {
  if (!well_formed<Command>(bytes_of(command)))
    return fail(Reason::BadInput, "a command has an unknown kind");
  if (const std::optional<Flaw> flaw = find_flaw(command))
    return Error{flaw->reason, flaw->message};
  return {};
}

}  // namespace

/// Collects what systems ask for. Its first error fails the tick.
class Timeline::Impl::TickBatch final : public Batch {
 public:
  TickBatch(Timeline::Impl& engine, Input& input) : impl_(engine), input_(input) {}
  TickBatch(const TickBatch&) = delete;

  void command(const Command& command) override {
    keep(command.kind == CommandKind::SwitchPreset
             ? fail(Reason::Usage, "use switch_preset, which names the preset")
             : check_command(command));
    input_.commands.push_back(command);
  }

  void switch_preset(const std::string& name) override {
    Result<Scene> scene = load_preset(name, impl_.scene() ? impl_.scene()->settings : Settings());
    if (!scene) return keep(scene.error());
    input_.commands.push_back(
        {.kind = CommandKind::SwitchPreset, .target = static_cast<Id>(input_.scenes.size())});
    input_.scenes.push_back(*std::move(scene));
  }

  Result<> result;

 private:
  void write(std::size_t index, Bytes value) override {
    keep(impl_.plan_.write(impl_.next_context_, index, value));
  }

  void keep(Result<> outcome) {
    if (result) result = std::move(outcome);
  }

  Timeline::Impl& impl_;
  Input& input_;
};

/// A binding that throws still hears of the rest, so that its count of entries stays right.
template <class News>
void Timeline::Impl::tell_binding(News news) noexcept {
  const Result<> told = call_out("the binding", [&] {
    news();
    return Result<>();
  });
  if (!told && !binding_fault_) binding_fault_ = told.error();
}

Result<> Timeline::Impl::post(Message message) {
  RWD_TRY(admit(Started | NewTicks));
  if (previewing_) {
    ++dropped_;
    return check(NotPreviewing);
  }
  RWD_TRY(check(NoTickFault));
  if (message.epoch != epoch_)
    return refusal("wrong_epoch", fmt::format("the message is for epoch {}, and this is epoch {}.",
                                              message.epoch, epoch_));
  if (message.id && inbox_.has_seen(*message.id)) {
    ++dropped_;
    return refusal("repeated_id",
                   fmt::format("a message with id {} has come before.", *message.id));
  }
  if (message.tick && *message.tick < live_.tick())
    return refusal("past_tick", fmt::format("tick {} has passed.", *message.tick));
  if (inbox_.is_full())
    return refusal("inbox_full",
                   fmt::format("the inbox holds {} messages already.", inbox_.size()));
  if (message.command) RWD_TRY(check_command(*message.command));
  if (message.command && names_an_object(message.command->kind) &&
      inbox_.switches_by(message.tick.value_or(live_.tick()))) {
    return refusal(
        "switch_pending",
        "a switch_preset is waiting, and ids will mean other things after it. Advance first.");
  }
  if (message.command && message.command->kind == CommandKind::SwitchPreset) {
    RWD_TRY(load_preset(message.preset, scene() ? scene()->settings : Settings()));
  }
  inbox_.add(std::move(message));
  return {};
}

Result<> Timeline::Impl::advance() {
  RWD_TRY(admit(Running | NewTicks | NotPreviewing | NoTickFault | NoBindingFault));
  return run_tick();
}

Result<> Timeline::Impl::debug_step() {
  RWD_TRY(admit(Suspended | NewTicks | NotPreviewing | NoTickFault | NoBindingFault));
  return run_tick();
}

Result<> Timeline::Impl::run_tick() {
  if (live_.tick() >= limits::ticks)
    return fail(Reason::Limit, "the timeline has reached the limit of {} ticks.", limits::ticks);
  RWD_TRY(check_float_mode());
  ++sequence_;
  HistoryEntry& entry = history_.at(live_.tick() + 1);
  Result<> made = gather_input(entry.input);
  if (made) made = check_float_mode();  // A system may have changed it.
  if (made) made = stage_tick(entry);
  if (made) {
    commit_tick();
    return {};
  }
  tick_fault_ = made.error();
  if (std::exchange(mid_tick_, false)) RWD_TRY(history_.rebuild(live_, history_.newest()));
  return made;
}

Result<> Timeline::Impl::gather_input(Input& input) {
  next_context_ = context_;
  if (follows_script) {
    input_at(script_, live_.tick(), input);
  } else {
    input.commands.clear();
    input.scenes.clear();
  }
  const std::size_t scripted_switches = input.scenes.size();
  TickBatch batch(*this, input);
  const std::span<const Message> messages = inbox_.seal(live_.tick());
  for (const Message& message : messages) {
    if (!message.command) continue;
    if (message.command->kind == CommandKind::SwitchPreset) {
      batch.switch_preset(message.preset);
    } else {
      batch.command(*message.command);
    }
  }
  for (const System& system : options_.systems) {
    RWD_TRY(call_out("a system", [&] {
      return system(callback_lens_.show(plan_, live_.tick(), live_.poses(), context_, messages),
                    batch);
    }));
  }
  leaves_script_ = input.scenes.size() > scripted_switches;
  return batch.result;
}

Result<> Timeline::Impl::stage_tick(HistoryEntry& entry) {
  constexpr float shake_kept = 0.9F;
  const ContextLayout& layout = plan_.layout();
  const View before = callback_lens_.show(plan_, live_.tick(), {}, next_context_);
  std::uint64_t impacts = before.get(layout.impacts);
  float shake = shake_kept * before.get(layout.shake);

  present_lens_.expire();
  mid_tick_ = true;
  events_.clear();
  RWD_LET(result, live_.advance(entry.input, &events_));
  entry.result = result;
  for (const Event& event : events_) {
    impacts += event.kind == EventKind::Impact ? 1 : 0;
    shake = std::max(shake, event.impulse);
  }
  TickBatch own(*this, entry.input);
  own.set(layout.impacts, impacts);
  own.set(layout.shake, shake);
  RWD_TRY(derive(live_, next_context_));
  std::ranges::copy(plan_.projection_of(next_context_), entry.projection.begin());
  return history_.stage(live_, !entry.input.scenes.empty());
}

void Timeline::Impl::commit_tick() noexcept {
  HistoryEntry& entry = history_.at(live_.tick());
  if (!entry.input.scenes.empty()) {
    ++epoch_;
    inbox_.clear();
    header_.scene = entry.input.scenes.back();
  }
  if (std::exchange(leaves_script_, false)) {
    script_.inputs.clear();
    script_.rules.clear();
  }
  mid_tick_ = false;
  std::swap(context_, next_context_);
  entry.commit = {live_.tick(),        epoch_, ++revision_, sequence_, {}, entry.result.digest,
                  entry.input.commands};
  const Tick was_oldest = history_.oldest();
  history_.commit();
  for (const Event& event : events_) trace_.add(event);

  announce(&entry.commit, was_oldest, history_.oldest() - 1);
  if (options_.binding == nullptr) return;
  for (const Event& event : events_) tell_binding([&] { options_.binding->heard(event); });
}

/// Its commands also become the script, so they run again after a confirm.
Result<> Timeline::Impl::play_recording(const Progress& progress) {
  TickReader ticks(*recording_, live_.is_following() ? WithPoses::Yes : WithPoses::No);
  while (live_.tick() < recording_->last_tick()) {
    const Tick from = live_.tick();
    ++sequence_;
    Result<> staged = stage_recorded_tick(ticks);
    if (!staged && header_.poses && !live_.is_following()) {
      history_.rules.first_followed = from + 1;
      ticks.read_poses();
      RWD_TRY(history_.rebuild(live_, from));
      staged = stage_recorded_tick(ticks);
    }
    if (!staged) return explain_mismatch(from + 1, staged.error());
    append_commands(from, history_.at(from + 1).input, script_.inputs);
    commit_tick();
    RWD_TRY(history_.extra_keyframes().offer(live_, recording_->last_tick()));
    RWD_TRY(progress(live_.tick(), recording_->last_tick()));
  }
  return {};
}

Result<> Timeline::Impl::stage_recorded_tick(TickReader& ticks) {
  RWD_LET(step, ticks.step_from(live_.tick()));
  RWD_TRY(blame_flaw(*recording_, check_commands(step.input)));
  HistoryEntry& entry = history_.at(live_.tick() + 1);
  entry.input = step.input;
  next_context_ = context_;
  RWD_TRY(stage_tick(entry));
  bool matches = entry.result.digest == step.result.digest;
  if (matches && header_.poses && !live_.is_following()) {
    // A later edit would not fit a state whose hidden part has gone another way.
    RWD_LET(hash, live_.state_hash());
    matches = hash == step.result.state_hash;
  }
  if (matches) return {};
  return fail(Reason::Diverged, "{}: tick {} does not replay from the first keyframe.",
              recording_->path(), live_.tick());
}

/// A Player's error says more.
Result<> Timeline::Impl::explain_mismatch(Tick tick, const Error& found) const {
  Player player(*recording_);
  if (header_.poses) player.allow_following();
  RWD_TRY(player.start());
  RWD_TRY(player.play_to(tick));
  return found;
}

Result<> Timeline::Impl::derive(const Simulation& simulation, Buffer& context) {
  return call_out("a derived slot", [&] {
    plan_.derive(simulation.tick(), simulation.poses(), context);
    return Result<>();
  });
}

void Timeline::Impl::announce(const Commit* joined, Tick first_left, Tick last_left,
                              const Commit* replaced) noexcept {
  Binding* binding = options_.binding;
  if (binding == nullptr || options_.capacity == 0) return;
  if (joined != nullptr)
    tell_binding([&] {
      binding->joined(*joined, callback_lens_.show(plan_, live_.tick(), live_.poses(), context_));
    });
  if (replaced != nullptr) tell_binding([&] { binding->left(*replaced); });
  for (Tick tick = first_left; tick <= last_left; ++tick)
    tell_binding([&] { binding->left(history_.at(tick).commit); });
}

}  // namespace rwd
