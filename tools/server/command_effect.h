#pragma once

#include "timeline/impl.h"

namespace rwd::server {

/// Fails, and says why, unless the command would change the tick after the one that the timeline
/// shows. A fork discards the later ticks, which only a real change is worth.
[[nodiscard]] Result<> check_effect(const Timeline::Impl& timeline, const Command& command,
                                    bool follows_script);

}  // namespace rwd::server
