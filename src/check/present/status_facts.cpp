#include "check/present/status_facts.h"

#include <array>

#include "base/text.h"
#include "check/present/report.h"

namespace rwd {

Facts facts_of(const TimelineStatus& status) {
  constexpr std::array lifecycles{"created", "running", "suspended", "stopped"};
  constexpr std::array modes{"disabled", "ready", "previewing"};
  constexpr std::array faults{"none", "tick", "binding", "tick,binding"};
  return {{"lifecycle", lifecycles.at(static_cast<std::size_t>(status.lifecycle))},
          {"mode", modes.at(static_cast<std::size_t>(status.mode))},
          {"fault", faults.at((status.tick_fault ? 1 : 0) + (status.binding_fault ? 2 : 0))},
          {"can_confirm", status.can_confirm},
          {"tick", status.tick},
          {"preview_tick", status.preview_tick},
          {"window_from", status.window_from},
          {"epoch", status.epoch},
          {"revision", status.revision},
          {"count", status.count},
          {"dropped", status.dropped},
          {"frozen", status.frozen},
          {"restore_steps", status.restore_steps},
          {"digest", hex_text(status.digest)},
          {"pending", status.pending}};
}

std::string why_of(const Error& error) {
  return error.reason == Reason::Refused ? value_in(error.facts, "why")
                                         : std::string(name_of(error.reason));
}

}  // namespace rwd
