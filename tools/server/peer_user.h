#pragma once

#include <cstdint>

#include <sys/types.h>

#include "rwd/result.h"

namespace rwd::server {

/// Asks Linux whose socket is connected from `address` and `port` to this server's port on
/// 127.0.0.1. Fails if no process has that socket open.
[[nodiscard]] Result<uid_t> user_of_peer(const std::string& address, int port, int own_port);

}  // namespace rwd::server
