#include "routes.h"

#include <filesystem>

#include "base/limits.h"
#include "base/text.h"
#include "check/present/status_facts.h"
#include "check/view/drawing.h"
#include "scenario/presets.h"

namespace rwd::server {
namespace {

using Path = std::span<const std::string_view>;

Error not_found(std::string message) { return refusal("not_found", std::move(message)); }

int http_status(const Error& error) {
  switch (error.reason) {
    case Reason::Usage:
    case Reason::BadInput:
      return 400;
    case Reason::Limit:
      return 413;
    case Reason::Io:
      return 500;
    case Reason::Interrupted:
      return 503;
    default:
      return why_of(error) == "not_found" || why_of(error) == "outside_window" ? 404 : 409;
  }
}

Result<Response> as_json(const Result<Json>& body) {
  RWD_TRY(body);
  return Response{.body = body->text()};
}

Result<Response> as_bytes(Result<std::string> body, std::string download_name = {}) {
  RWD_TRY(body);
  return Response{200, "application/octet-stream", *std::move(body), std::move(download_name)};
}

/// Such as "crates-branch.rwd", which a browser will not save over crates.rwd.
std::string download_name(const ServedWorld& world, std::string_view part) {
  return fmt::format("{}-{}.rwd", std::filesystem::path(world.file()).stem().string(), part);
}

Result<Tick> parse_tick(std::string_view text) {
  if (const std::optional<Tick> tick = parse_integer(text)) return *tick;
  return fail(Reason::BadInput, "{} is not a tick.", quote(text));
}

Result<Tick> tick_parameter(const Request& request, const std::string& name, Tick otherwise) {
  const auto found = request.query.find(name);
  return found == request.query.end() ? otherwise : parse_tick(found->second);
}

Result<Response> get_tick(const ServedWorld& world, Path path) {
  RWD_LET(tick, parse_tick(path[0]));
  if (path.size() == 1) return as_json(world.snapshot(tick));
  if (path.size() == 2 && path[1] == "instances") return as_bytes(world.instances(tick));
  return not_found("there is no such route.");
}

/// The page's own route. A request costs a browser more than a tick does, so a POST advances too.
Result<Response> picture(ServedWorld& world, const Request& request, const Progress& progress) {
  RWD_LET(ticks, tick_parameter(request, "ticks", 0));
  RWD_LET(since, tick_parameter(request, "since", -1));
  if (ticks > 0 && request.method == "POST")
    RWD_TRY(world.advance(std::min(ticks, limits::request_ticks), progress));
  const auto cast = request.query.find("cast");
  return as_json(world.picture(since >= 0 ? std::optional(since) : std::nullopt,
                               cast != request.query.end() ? cast->second : ""));
}

Result<Response> get_from(const ServedWorld& world, Path path, const Request& request) {
  if (path.empty()) return as_json(world.status());
  if (path[0] == "snapshots")
    return path.size() == 1 ? as_json(world.window()) : get_tick(world, path.subspan(1));
  if (path.size() == 1 && path[0] == "recording")
    return as_bytes(world.recording(), download_name(world, "window"));
  if (path.size() == 1 && path[0] == "branch")
    return as_bytes(world.branch(), download_name(world, "branch"));
  if (path.size() != 1 || path[0] != "trace") return not_found("there is no such route.");
  RWD_LET(from, tick_parameter(request, "from", 0));
  return as_json(world.trace(from));
}

/// The route needs no body, and ignores one that is not JSON.
Result<Response> confirm(ServedWorld& world, const Request& request) {
  const Result<Document> document = parse_json(request.body, "the request");
  std::optional<bool> script;
  if (const Node* node = document ? (*document)->find("script") : nullptr)
    RWD_TRY(node->read(script.emplace()));
  return as_json(world.confirm(script));
}

Result<Response> post_to(ServedWorld& world, std::string_view action, const Request& request,
                         const Progress& progress) {
  if (action == "confirm") return confirm(world, request);
  if (action == "cancel") return as_json(world.cancel());
  if (action == "undo") return as_json(world.undo());
  if (action == "redo") return as_json(world.redo());
  if (action != "advance" && action != "rewind" && action != "commands" && action != "act")
    return not_found("there is no such route.");
  RWD_LET(document, parse_json(request.body.empty() ? "{}" : request.body, "the request"));
  if (document->kind != Node::Kind::Table)
    return fail(Reason::BadInput, "the request must be a JSON object.");
  if (action == "commands") return as_json(world.command(*document));
  if (action == "act") {
    RWD_LET(revision, tick_parameter(request, "revision", -1));
    RWD_LET(tick, tick_parameter(request, "tick", -1));
    return as_json(world.act(*document, {static_cast<std::uint64_t>(revision), tick}));
  }
  if (action == "rewind") {
    RWD_TRY(document->allow({"tick"}, "rewind"));
    RWD_LET(node, document->need("tick", "120"));
    RWD_LET(tick, node->integer(INT64_MIN, INT64_MAX));
    return as_json(world.rewind(tick));
  }
  RWD_TRY(document->allow({"ticks"}, "advance"));
  const Node* node = document->find("ticks");
  RWD_LET(ticks, node != nullptr ? node->integer(1, INT64_MAX) : 1);
  if (ticks > limits::request_ticks)
    return fail(Reason::Limit, "one request makes at most {} ticks.", limits::request_ticks);
  return as_json(world.advance(ticks, progress));
}

Response page() {
  return {
      200, "text/html; charset=utf-8",
      viewer_page(Json::object({{"mode", "serve"}, {"presets", Json::array_of(preset_names())}}))};
}

Result<Response> list_worlds(const std::list<ServedWorld>& worlds) {
  std::vector<Json> all;
  for (const ServedWorld& world : worlds) {
    RWD_LET(status, world.status());
    all.push_back(status);
  }
  return as_json(Json::array(all, Json::one_a_line));
}

Result<Response> dispatch(std::list<ServedWorld>& worlds, const Request& request,
                          const Progress& progress) {
  std::vector<std::string_view> path = split(request.path, '/');
  std::erase(path, "");
  const bool is_get = request.method == "GET" || request.method == "HEAD";
  if (is_get && path.empty()) return page();
  if (path.empty() || path[0] != "worlds") return not_found("there is no such route.");
  if (is_get && path.size() == 1) return list_worlds(worlds);
  const std::int64_t id = path.size() > 1 ? parse_integer(path[1]).value_or(-1) : -1;
  if (id < 0 || id >= std::ssize(worlds))
    return not_found(
        fmt::format("there is no such world. They are numbered from 0 to {}.", worlds.size() - 1));
  ServedWorld& world = *std::next(worlds.begin(), id);
  if (path.size() == 3 && path[2] == "picture") return picture(world, request, progress);
  if (is_get) return get_from(world, Path(path).subspan(2), request);
  if (request.method == "POST" && path.size() == 3)
    return post_to(world, path[2], request, progress);
  return not_found("there is no such route.");
}

}  // namespace

Response error_response(int status, std::string_view reason, const std::string& message) {
  return {.status = status,
          .body = Json::object({{"reason", reason}, {"message", message}}).text()};
}

Response route(std::list<ServedWorld>& worlds, const Request& request, const Progress& progress) {
  Result<Response> response = dispatch(worlds, request, progress);
  if (response) return *std::move(response);
  return error_response(http_status(response.error()), why_of(response.error()),
                        response.error().message);
}

}  // namespace rwd::server
