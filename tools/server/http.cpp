#include "http.h"

#include <thread>

#include <httplib.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"

#include "peer_user.h"

namespace rwd::server {
namespace {

using Answer = std::function<Response(const Request&)>;

constexpr const char* loopback = "127.0.0.1";
constexpr int thread_count = 32;

/// curl reads only the plain name, and browsers prefer the encoded one.
std::string attachment_named(const std::string& name) {
  std::string plain = name;
  std::ranges::replace_if(
      plain, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; }, '_');
  // The library leaves an apostrophe, which would end the name of the charset.
  const std::string encoded =
      replace_all(httplib::detail::encode_query_param(valid_utf8(name)), "'", "%27");
  return "attachment; filename=" + plain + "; filename*=UTF-8''" + encoded;
}

void send_response(const Response& response, httplib::Response& out) {
  out.status = response.status;
  // Brotli would take longer than everything else. A content provider is not compressed.
  const auto body = std::make_shared<std::string>(response.body);
  if (!body->empty()) {
    out.set_content_provider(
        body->size(), response.type,
        [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          return offset + length <= body->size() && sink.write(body->data() + offset, length);
        });
  }
  if (!response.download_name.empty())
    out.set_header("Content-Disposition", attachment_named(response.download_name));
}

/// Another site's page can reach loopback: directly, when it shows in Origin, or by pointing its
/// own name at this address, when it shows in Host.
bool is_local(const httplib::Request& request, int port) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string suffix = ':' + std::to_string(port);
  const auto is_us = [&](const std::string& name) {
    return name == loopback + suffix || name == "localhost" + suffix ||
           (port == 80 && (name == loopback || name == "localhost"));
  };
  const std::string origin = request.get_header_value("Origin");
  return request.get_header_value_count("Host") == 1 && is_us(host) &&
         (!request.has_header("Origin") ||
          (origin.starts_with("http://") && is_us(origin.substr(7))));
}

/// Every user of the machine can reach loopback.
Result<> check_user(const httplib::Request& request, int port) {
  const Result<uid_t> user = user_of_peer(request.remote_addr, request.remote_port, port);
  if (user && *user == geteuid()) return {};
  return fail(Reason::Refused, "this server answers only the user who started it{}.",
              user ? "" : ": " + user.error().message);
}

/// Counts what arrives, since chunked and compressed bodies get past the library's own limit.
Response answer_with_body(const httplib::Request& request, const httplib::ContentReader& reader,
                          const Answer& answer) {
  if (request.is_multipart_form_data())
    return error_response(400, "bad_input", "the request must be JSON.");
  std::string body;
  const bool whole = reader([&](const char* data, std::size_t size) {
    return body.append(data, size).size() <= limits::request_bytes;
  });
  if (body.size() > limits::request_bytes) {
    return error_response(
        413, "limit",
        fmt::format("a request's body is limited to {} bytes.", limits::request_bytes));
  }
  if (!whole) return error_response(400, "bad_input", "the request's body could not be read.");
  return answer({request.method, request.path, request.params, body});
}

void install_handlers(httplib::Server& server, const int& port, const Answer& answer) {
  using Handled = httplib::Server::HandlerResponse;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    // The library would wait for the body of a POST that has none.
    const bool has_body = request.method == "POST" && (request.has_header("Content-Length") ||
                                                       request.has_header("Transfer-Encoding"));
    // Ignore a Range header, which the library would apply even to an error.
    const_cast<httplib::Request&>(request).ranges.clear();
    if (!is_local(request, port)) {
      send_response(
          error_response(403, "forbidden", "this server answers only its own page, on loopback."),
          response);
    } else if (const Result<> own = check_user(request, port); !own) {
      send_response(error_response(403, "forbidden", own.error().message), response);
    } else if (request.path.size() > 256) {
      send_response(error_response(400, "bad_input", "the path is too long."), response);
    } else if (has_body) {
      return Handled::Unhandled;
    } else {
      send_response(answer({request.method, request.path, request.params, ""}), response);
    }
    return Handled::Handled;
  });
  server.Post(".*", [&](const httplib::Request& request, httplib::Response& response,
                        const httplib::ContentReader& reader) {
    send_response(answer_with_body(request, reader, answer), response);
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
}

}  // namespace

Result<> listen(int port, const Answer& answer, const std::function<void(int)>& ready,
                const std::function<bool()>& should_stop) {
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(thread_count); };
  // The default, SO_REUSEPORT, would let a second server share a port that is in use.
  socket_t listener = -1;
  server.set_socket_options([&](socket_t socket) {
    listener = socket;
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_tcp_nodelay(true);
  // So the unread body of a refused request is never taken for the next one.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  install_handlers(server, port, answer);

  const int asked = port;
  if (port == 0) port = server.bind_to_any_port(loopback);
  if (port < 0 || (asked != 0 && !server.bind_to_port(loopback, port))) {
    Error error = io_error(fmt::format("{}:{}", loopback, asked), "listen");
    error.message += ". Choose another --port, or 0 for a free one.";
    return error;
  }
  // The library asks for a backlog of 5, and a client beyond that waits a second to try again.
  ::listen(listener, SOMAXCONN);
  ready(port);
  // A stop that came before the server was running would be lost.
  const std::jthread watcher([&](const std::stop_token& done) {
    for (; !done.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      if (should_stop() && server.is_running()) {
        server.stop();
        return;
      }
    }
  });
  if (server.listen_after_bind() || should_stop()) return {};
  return io_error(fmt::format("{}:{}", loopback, port), "accept");
}

}  // namespace rwd::server
