#include "base/limits.h"
#include "check/present/print.h"
#include "check/view/file_names.h"

#include "server/http.h"
#include "subcommand.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

class ServeCommand final : public Subcommand {
 public:
  Usage usage() override {
    const auto take_source = [this](const std::string& source) {
      sources_.push_back(source);
      return Result<>();
    };
    return {"serve",
            "Open live timelines in a browser, and over HTTP",
            "rewind-cli serve scenarios/rewind-lab.toml machines",
            {{"SOURCE", "FILE", "Scenarios, presets' names or recordings", take_source,
              Option::Role::InputFile, true, true},
             number("--port", port_, 0, 65535,
                    "The port on 127.0.0.1 (default: 7420); 0 picks a free one"),
             number("--window", window_, 1, limits::window_ticks,
                    "How many ticks history reaches back (default: 200)")}};
  }

  Report run(const Progress& progress) override {
    std::list<server::ServedWorld> worlds;
    for (const std::string& source : sources_) {
      RWD_LET(timeline, Timeline::Impl::open(source, {.capacity = window_ + 1}));
      RWD_TRY(files.reads(timeline->script().level_path));
      RWD_TRY(timeline->start(progress, interactive_keyframe_bytes));
      for (const std::string& note : timeline->script().notes) tell(note);
      worlds.emplace_back(worlds.size(), file_name_among(source, sources_), std::move(timeline),
                          source);
    }
    const Progress until_interrupted = [](Tick, Tick) {
      return interrupted() ? fail(Reason::Interrupted, "the server is stopping.") : Result<>();
    };
    std::string url;
    const auto announce = [&](int port) {
      url = fmt::format("http://127.0.0.1:{}", port);
      if (prints_lines) print(result_line("serve", "", {{"url", url}, {"worlds", worlds.size()}}));
      tell(fmt::format("Open {} in a browser. Ctrl-C stops the server.", url));
    };
    RWD_TRY(server::listen(
        port_,
        [&](const server::Request& request) { return route(worlds, request, until_interrupted); },
        announce, interrupted));
    return Facts{{"url", url}, {"worlds", worlds.size()}};
  }

 private:
  std::vector<std::string> sources_;
  int port_ = 7420;
  std::size_t window_ = 200;
};

}  // namespace

std::unique_ptr<Subcommand> make_serve() { return std::make_unique<ServeCommand>(); }

}  // namespace rwd::cli
