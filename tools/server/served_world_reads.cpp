#include "base/text.h"
#include "box2d2/run/frame_maker.h"
#include "box2d2/state/patch.h"
#include "check/present/dump.h"
#include "check/present/event_json.h"
#include "check/present/status_facts.h"
#include "check/process/temporary_folder.h"
#include "check/view/drawing.h"

#include "served_world.h"

namespace rwd::server {
namespace {

std::string as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

std::shared_lock<std::shared_mutex> ServedWorld::lock_to_read() const {
  const std::scoped_lock turn(turnstile_);
  return std::shared_lock(mutex_);
}

Result<Json> ServedWorld::status() const {
  const auto lock = lock_to_read();
  return status_json();
}

Json ServedWorld::status_json() const {
  std::vector<float> times(tick_times_ms_.begin(), tick_times_ms_.end());
  std::ranges::sort(times);
  const auto percentile = [&](std::size_t share) {
    return times.empty() ? 0 : times[times.size() * share / 100];
  };
  Facts facts{{"id", id_},
              {"name", timeline_->script().name},
              {"state", is_replaying() ? "replaying" : "live"}};
  append(facts, facts_of(timeline_->status()));
  append(facts, {{"bodies", timeline_->shown().poses().size()},
                 {"hz", timeline_->scene() ? timeline_->scene()->settings.hz : game_hz_},
                 {"body_cap",
                  timeline_->scene() ? timeline_->scene()->settings.body_cap : Settings().body_cap},
                 {"file", file_},
                 {"first_tick", branch_->first_tick()},
                 {"window", timeline_->history().reach()},
                 {"script", script_state()},
                 {"undos", undoable_.size()},
                 {"redos", redoable_.size()},
                 {"game", timeline_->is_game()},
                 {"tick_p50_ms", percentile(50)},
                 {"tick_p95_ms", percentile(95)}});
  if (!timeline_->stopped().empty()) facts.emplace_back("stopped", timeline_->stopped());
  if (const std::optional<Error>& fault = timeline_->tick_fault()) {
    facts.emplace_back("fault_message", fault->message);
    if (const auto body = parse_integer(value_in(fault->facts, "body")))
      facts.emplace_back("fault_body", *body);
  }
  return Json::object({}).add(facts);
}

std::string_view ServedWorld::script_state() const {
  const Scenario& script = timeline_->script();
  const Tick tick = timeline_->shown().tick();
  const bool has_more = (!script.inputs.empty() && script.inputs.back().tick >= tick) ||
                        std::ranges::any_of(script.rules, [&](const RandomRule& rule) {
                          return rule.until > tick - rule.duration;
                        });
  return !has_more ? "none" : timeline_->follows_script ? "on" : "off";
}

Result<Json> ServedWorld::window() const {
  const auto lock = lock_to_read();
  return window_json();
}

Json ServedWorld::window_json() const {
  const History& history = timeline_->history();
  std::vector<Tick> keyframes;
  std::vector<Tick> inputs;
  for (Tick tick = history.oldest(); tick <= history.newest(); ++tick) {
    if (history.has_keyframe(tick)) keyframes.push_back(tick);
    if (tick < history.newest() && has_input(history.at(tick + 1).input)) inputs.push_back(tick);
  }
  return Json::object({{"from", history.oldest()},
                       {"to", history.newest()},
                       {"keyframes", Json::array_of(keyframes)},
                       {"inputs", Json::array_of(inputs)}});
}

Result<> ServedWorld::check_in_window(Tick tick) const {
  const History& history = timeline_->history();
  if (tick >= history.oldest() && tick <= history.newest()) return {};
  return refusal("outside_window",
                 fmt::format("tick {} is outside the window, which has ticks {} to {}.", tick,
                             history.oldest(), history.newest()));
}

template <class Use>
std::invoke_result_t<Use, const Simulation&> ServedWorld::with_tick(Tick tick, Use use) const {
  const auto lock = lock_to_read();
  RWD_TRY(check_in_window(tick));
  if (tick == timeline_->shown().tick()) {
    const std::scoped_lock alone(shown_mutex_);
    return use(timeline_->shown());
  }
  Simulation scratch;
  RWD_TRY(timeline_->history().rebuild(scratch, tick));
  return use(scratch);
}

Result<Json> ServedWorld::snapshot(Tick tick) const {
  return with_tick(tick, [&](const Simulation& simulation) -> Result<Json> {
    FrameMaker frames;
    RWD_LET(frame, frames.make(simulation, timeline_->scene(), Detail::Figures));
    return dump_json(*frame);
  });
}

Result<std::string> ServedWorld::instances(Tick tick) const {
  return with_tick(tick, [&](const Simulation& simulation) -> Result<std::string> {
    FrameMaker frames;
    RWD_LET(frame, frames.make(simulation, timeline_->scene(), Detail::Figures));
    const std::vector<float> floats = instances_of(*frame);
    return as_text(std::as_bytes(std::span(floats)));
  });
}

Result<Json> ServedWorld::picture(std::optional<Tick> since, const std::string& known_cast) const {
  const auto lock = lock_to_read();
  const std::scoped_lock alone(shown_mutex_);
  const Simulation& shown = timeline_->shown();
  FrameMaker frames;
  RWD_LET(frame, frames.make(shown, timeline_->scene(), Detail::Figures));
  for (const Event& event : since ? timeline_->trace().from(*since) : std::vector<Event>())
    if (event.tick <= shown.tick()) frame->events.push_back({event});
  Drawing drawing(known_cast);
  const std::vector<float> instances = instances_of(*frame);
  Json picture =
      Json::object({{"status", status_json()},
                    {"span", window_json()},
                    {"frame", drawing.draw(*frame, frame->digest).add("scene", scene_epoch_)},
                    {"preset", timeline_->scene() ? timeline_->scene()->preset : ""},
                    {"instances", base64(std::as_bytes(std::span(instances)))}});
  drawing.add_shared(picture);
  return picture;
}

Result<Json> ServedWorld::trace(Tick from) const {
  const auto lock = lock_to_read();
  // Ids before the window may be those of another scene.
  from = std::max(from, timeline_->history().oldest());
  std::vector<Json> events;
  for (const Event& event : timeline_->trace().from(from))
    events.push_back(event_json(name_event(event, timeline_->scene(), timeline_->shown().notes())));
  return Json::object({{"from", from},
                       {"to", timeline_->history().newest()},
                       {"events", Json::array(events, Json::one_a_line)}});
}

Result<std::string> ServedWorld::recording() const {
  RWD_LET(folder, TemporaryFolder::create());
  const std::string path = folder.path() + "/timeline.rwd";
  {
    const auto lock = lock_to_read();
    RWD_TRY(timeline_->save(path));
  }
  RWD_LET(file, File::open(path));
  RWD_LET(bytes, file.read_all());
  return as_text(bytes);
}

Result<std::string> ServedWorld::branch() const {
  const auto lock = lock_to_write();
  if (timeline_->history().newest() == branch_->first_tick())
    return refusal("no_history", "a recording needs at least one step.");
  RWD_LET(bytes, branch_->bytes());
  return as_text(bytes);
}

}  // namespace rwd::server
