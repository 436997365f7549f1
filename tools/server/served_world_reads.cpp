
#include "verify/present/dump.h"
#include "verify/present/event_json.h"
#include "verify/present/status_facts.h"
#include "verify/process/temporary_folder.h"
#include "verify/view/drawing.h"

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
  append(facts, {{"bodies", timeline_->shown().world().poses().size()},
                 {"hz", timeline_->scene() ? timeline_->scene()->settings.hz : Settings().hz},
                 {"game", timeline_->is_game()},
                 {"tick_p50_ms", percentile(50)},
                 {"tick_p95_ms", percentile(95)}});
  if (timeline_->tick_fault())
    facts.emplace_back("fault_message", timeline_->tick_fault()->message);
  return Json::object({}).add(facts);
}

Result<Json> ServedWorld::window() const {
  const auto lock = lock_to_read();
  const History& history = timeline_->history();
  std::vector<Tick> keyframes;
  std::vector<Tick> inputs;
  for (Tick tick = history.oldest(); tick <= history.newest(); ++tick) {
    if (history.has_keyframe(tick)) keyframes.push_back(tick);
    if (tick < history.newest() && !history.at(tick + 1).input.commands.empty())
      inputs.push_back(tick);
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
    Keyframe keyframe;
    RWD_TRY(simulation.capture(keyframe));
    return dump_json(keyframe, timeline_->scene());
  });
}

Result<std::string> ServedWorld::instances(Tick tick) const {
  return with_tick(tick, [&](const Simulation& simulation) -> Result<std::string> {
    Keyframe keyframe;
    RWD_TRY(simulation.capture(keyframe));
    const std::vector<float> floats = instances_of(keyframe.state);
    return as_text(std::as_bytes(std::span(floats)));
  });
}

Result<Json> ServedWorld::frame(Tick tick, Tick since, const std::string& known_cast) const {
  return with_tick(tick, [&](const Simulation& simulation) -> Result<Json> {
    std::vector<Event> events = timeline_->trace().from(since);
    std::erase_if(events, [&](const Event& event) { return event.tick > tick; });
    Drawing drawing;
    RWD_LET(json, drawing.frame(simulation, timeline_->scene(), events));
    if (drawing.cast_key() != known_cast) drawing.add_shared(json);
    return json;
  });
}

Result<Json> ServedWorld::trace(Tick from) const {
  const auto lock = lock_to_read();
  // Ids before the window may be those of another scene.
  from = std::max(from, timeline_->history().oldest());
  std::vector<Json> events;
  for (const Event& event : timeline_->trace().from(from))
    events.push_back(event_json(event, timeline_->scene(), timeline_->shown().notes()));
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

}  // namespace rwd::server
