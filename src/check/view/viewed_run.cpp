#include "check/view/viewed_run.h"

#include "base/fail.h"

namespace rwd {

Result<> ViewedRun::add(Tick tick, Drawing& drawing, const ViewedRun* leader) {
  if (!recording_.has(tick)) return {};
  const bool is_keyframe = recording_.keyframe_before(tick) == tick;
  if (is_keyframe) keyframes_.push_back(tick);
  if (tick < recording_.last_tick()) {
    RWD_LET(step, player_.ticks().step_from(tick));
    if (has_input(step.input)) inputs_.push_back(tick);
    rate_.add(step.input);
  }
  std::vector<Event> events;
  if (lost_ && !is_keyframe) return {};
  const Result<> reached = reach(tick, is_keyframe, events);
  if (!reached && !is_verdict(reached.error().reason)) return reached.error();
  lost_ = !reached;
  if (lost_) return {};
  RWD_LET(ids, ids_beside(leader));
  RWD_LET(frame, drawing.frame(player_.simulation(), player_.scene(), events, ids));
  size_ += frames_.emplace_back(std::move(frame)).text().size();
  return {};
}

Json ViewedRun::json(const std::string& name) const {
  return Json::object({{"name", name},
                       {"keyframes", Json::array_of(keyframes_, Json::tight)},
                       {"inputs", Json::array_of(inputs_, Json::tight)},
                       {"frames", Json::array(frames_, Json::one_a_line)}});
}

/// The page pairs bodies by id, and a peer that joined late has other ids. So it gets the
/// leader's.
Result<std::vector<Id>> ViewedRun::ids_beside(const ViewedRun* leader) {
  std::vector<Id> ids;
  if (leader == nullptr || !leader->recording_.header().ring || !recording_.header().ring ||
      !leader->player_.is_on_track() || leader->player_.tick() != player_.tick())
    return ids;
  const auto names_of = [](const Player& player) {
    return BodyNames{player.scene(), player.simulation().notes()};
  };
  std::array<State, 2> states;
  RWD_TRY(leader->player_.simulation().world().capture(states[0]));
  RWD_TRY(player_.simulation().world().capture(states[1]));
  static_cast<void>(
      pairing_.align(states[0], states[1], {names_of(leader->player_), names_of(player_)}));
  for (const BodyRow& body : states[1].bodies) {
    const Id common = pairing_.body(body.id);
    const bool keeps_own =
        common != Pairing::shown_id(common) && find_id(states[0].bodies, body.id) == nullptr;
    ids.push_back(keeps_own ? body.id : common);
  }
  return ids;
}

Result<> ViewedRun::reach(Tick tick, bool is_keyframe, std::vector<Event>& events) {
  if (!frames_.empty() && !lost_) {
    Result<> stepped = player_.step(&events);
    if (stepped) return {};
    if (!gap_) gap_ = stepped.error();
    if (!is_keyframe) return stepped;
    events.clear();
  }
  const Result<SeekStats> sought = player_.seek(tick);
  if (!sought && !gap_) gap_ = sought.error();
  return sought ? Result<>() : sought.error();
}

}  // namespace rwd
