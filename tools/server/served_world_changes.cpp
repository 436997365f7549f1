#include <chrono>

#include "box2d2/state/patch.h"
#include "check/view/step_rate.h"
#include "scenario/command_keys.h"
#include "scenario/presets.h"
#include "scenario/toml/read_toml.h"

#include "command_effect.h"
#include "served_world.h"

namespace rwd::server {

ServedWorld::ServedWorld(std::size_t id, std::string file, std::unique_ptr<Timeline::Impl> timeline,
                         const std::string& source)
    : id_(id),
      file_(std::move(file)),
      timeline_(std::move(timeline)),
      branch_(std::make_unique<BranchFile>(*timeline_, source)) {
  StepRate rate;
  const History& history = timeline_->history();
  for (Tick tick = history.oldest() + 1; tick <= history.newest(); ++tick)
    rate.add_tick(seconds_in(history.at(tick).input));
  game_hz_ = rate.hz(Settings().hz);
}

std::unique_lock<std::shared_mutex> ServedWorld::lock_to_write() const {
  const std::scoped_lock turn(turnstile_);
  return std::unique_lock(mutex_);
}

Result<Json> ServedWorld::advance(Tick ticks, const Progress& progress) {
  constexpr std::size_t times_kept = 256;
  for (Tick done = 0;; ++done) {
    const auto lock = lock_to_write();
    if (done == 0 && is_replaying()) {
      RWD_TRY(watch_on(ticks));
      return status_json();
    }
    const auto start = std::chrono::steady_clock::now();
    RWD_TRY(timeline_->advance());
    tick_times_ms_.push_back(
        std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count());
    branch_->add_tick(*timeline_);
    if (const History& history = timeline_->history();
        !history.at(history.newest()).input.scenes.empty())
      scene_epoch_ = timeline_->status().epoch;
    if (tick_times_ms_.size() > times_kept) tick_times_ms_.pop_front();
    if (done + 1 == ticks) return status_json();
    RWD_TRY(progress(done, ticks));
  }
}

Result<> ServedWorld::watch_on(Tick ticks) {
  const TimelineStatus now = timeline_->status();
  const Tick depth = now.tick - now.preview_tick - ticks;
  return depth > 0 ? timeline_->preview(depth) : timeline_->cancel();
}

Result<> ServedWorld::show_tick(Tick tick) {
  RWD_TRY(check_in_window(tick));
  if (!is_replaying()) RWD_TRY(timeline_->begin());
  return timeline_->preview(timeline_->history().newest() - tick);
}

Result<Json> ServedWorld::rewind(Tick tick) {
  const auto lock = lock_to_write();
  RWD_TRY(show_tick(tick));
  return status_json();
}

Result<> ServedWorld::fork(std::optional<bool> script) {
  constexpr std::size_t branches_kept = 8;
  const TimelineStatus before = timeline_->status();
  std::optional<Timeline::Impl::Branch> left;
  if (before.can_confirm && before.preview_tick < before.tick) left = timeline_->copy_branch();
  RWD_TRY(timeline_->confirm());
  timeline_->follows_script = script.value_or(timeline_->follows_script);
  if (!left) return {};
  // A fork after an undo loses nothing either: further undos reach the branches that were undone.
  std::ranges::move(redoable_, std::back_inserter(undoable_));
  redoable_.clear();
  auto shorter = std::make_unique<BranchFile>(*branch_, before.preview_tick);
  undoable_.push_back({*std::move(left), std::exchange(branch_, std::move(shorter)),
                       before.preview_tick, scene_epoch_});
  if (undoable_.size() > branches_kept) undoable_.erase(undoable_.begin());
  return {};
}

Result<Json> ServedWorld::change_branch(LeftBranches& from, LeftBranches& to) {
  const auto lock = lock_to_write();
  if (from.empty()) return refusal("no_fork", "there is no branch to go back to.");
  const Tick was_shown = timeline_->shown().tick();
  RWD_TRY(timeline_->swap_branch(from.back().branch));
  LeftBranch& left = to.emplace_back(std::move(from.back()));
  from.pop_back();
  std::swap(branch_, left.file);
  std::swap(scene_epoch_, left.scene_epoch);
  const Tick cursor = std::exchange(left.cursor, was_shown);
  if (cursor < timeline_->history().newest()) RWD_TRY(show_tick(cursor));
  return status_json();
}

Result<Json> ServedWorld::undo() { return change_branch(undoable_, redoable_); }
Result<Json> ServedWorld::redo() { return change_branch(redoable_, undoable_); }

Result<Json> ServedWorld::confirm(std::optional<bool> script) {
  const auto lock = lock_to_write();
  RWD_TRY(fork(script));
  return status_json();
}

Result<Json> ServedWorld::cancel() {
  const auto lock = lock_to_write();
  RWD_TRY(timeline_->cancel());
  return status_json();
}

Result<Message> ServedWorld::read_message(const Node& request) const {
  RWD_LET(command, read_command(request, {"fork", "script"}));
  Message message{.command = command};
  const Scene no_names;
  const Scene& scene = timeline_->scene() ? *timeline_->scene() : no_names;
  for (const CommandKey& key : keys_of(command.kind)) {
    const Node& node = request.at(key.name);
    if (key.slot == CommandSlot::Preset) {
      RWD_LET(index, node.word(preset_names(), "preset"));
      message.preset = preset_names()[index];
      RWD_TRY(load_preset(message.preset, scene.settings));
    } else if (key.slot == CommandSlot::Body || key.slot == CommandSlot::Joint) {
      RWD_LET(id, read_id(node,
                          key.slot == CommandSlot::Body ? Names(scene.bodies) : Names(scene.joints),
                          UINT32_MAX));
      message.command->target = id;
    }
  }
  return message;
}

Result<> ServedWorld::post(const Node& request, Sender sender) {
  RWD_LET(message, read_message(request));
  bool forks = sender == Sender::Page;
  RWD_TRY(request.read_member("fork", forks));
  bool script = timeline_->follows_script;
  RWD_TRY(request.read_member("script", script));
  const bool discards_ticks = forks && timeline_->status().can_confirm;
  if (discards_ticks || (sender == Sender::Page && !timeline_->is_game()))
    RWD_TRY(check_effect(*timeline_, *message.command,
                         discards_ticks ? script : timeline_->follows_script));
  if (forks && is_replaying() && !timeline_->is_game())
    RWD_TRY(discards_ticks ? fork(script) : timeline_->cancel());
  message.epoch = timeline_->status().epoch;
  return timeline_->post(std::move(message));
}

Result<Json> ServedWorld::command(const Node& request) {
  const auto lock = lock_to_write();
  RWD_TRY(post(request, Sender::Program));
  return status_json();
}

Result<Json> ServedWorld::act(const Node& request, Seen seen) {
  const auto lock = lock_to_write();
  const TimelineStatus now = timeline_->status();
  if (now.revision != seen.revision || now.preview_tick != seen.tick) {
    return refusal(
        "moved", fmt::format("the world has moved since tick {} was shown, so nothing was changed.",
                             seen.tick));
  }
  if (request.find("do") != nullptr) {
    RWD_TRY(post(request, Sender::Page));
    return status_json();
  }
  bool script = timeline_->follows_script;
  RWD_TRY(request.read_member("script", script));
  // A failed tick with none before it is confirmed from the present.
  if (timeline_->is_dead_end()) RWD_TRY(show_tick(now.tick));
  RWD_TRY(fork(script));
  return status_json();
}

}  // namespace rwd::server
