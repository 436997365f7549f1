#pragma once

#include <list>
#include <map>

#include "served_world.h"

namespace rwd::server {

struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> query;
  std::string body;
};

struct Response {
  int status = 200;
  std::string type = "application/json; charset=utf-8";
  std::string body;
  std::string download_name{};
};

[[nodiscard]] Response error_response(int status, std::string_view reason,
                                      const std::string& message);

/// Answers one request. Safe on many threads. `progress` may stop a long one.
[[nodiscard]] Response route(std::list<ServedWorld>& worlds, const Request& request,
                             const Progress& progress);

}  // namespace rwd::server
