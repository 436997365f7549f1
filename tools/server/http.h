#pragma once

#include "routes.h"

namespace rwd::server {

/// Serves on 127.0.0.1 until `should_stop`. `ready` hears the port, which for 0 is a free one.
Result<> listen(int port, const std::function<Response(const Request&)>& answer,
                const std::function<void(int)>& ready, const std::function<bool()>& should_stop);

}  // namespace rwd::server
