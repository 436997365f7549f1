#pragma once

#include <deque>
#include <map>

#include "check/present/report.h"
#include "rwd/rwd.h"

#include "support/support.h"

namespace rwd::test {

/// "ok", or why the call failed.
inline std::string why(const Result<>& result) {
  if (result) return "ok";
  return result.error().reason == Reason::Refused ? value_in(result.error().facts, "why")
                                                  : std::string(name_of(result.error().reason));
}

/// A started timeline with one slot of each kind, a system that writes them, and a binding that
/// notes what it is shown. The hooks let a test misbehave.
struct Rig final : Binding {
  explicit Rig(const std::string& source = "pyramid_stack", std::size_t capacity = 201,
               Tick interval = 50) {
    TimelineOptions options{
        .capacity = capacity, .keyframe_interval = interval, .inbox_capacity = 4, .binding = this};
    score = options.layout.stored<Tick>("score");
    flash = options.layout.reset<int>("flash", -1);
    volume = options.layout.not_temporal<int>("volume", 5);
    doubled = options.layout.derived<Tick>("doubled", {"score"}, [this](const View& view) {
      if (on_derive) on_derive();
      return 2 * view.get(score);
    });
    options.systems.emplace_back([this](const View& view, Batch& batch) {
      ++system_runs;
      batch.set(score, view.get(score) + 1);
      batch.set(flash, 7);
      batch.set(volume, 9);
      return Result<>();
    });
    options.systems.emplace_back([this](const View& view, Batch& batch) {
      return on_tick ? on_tick(view, batch) : Result<>();
    });
    layout = options.layout;
    timeline.emplace(must(Timeline::open(source, options)));
    must(timeline->start());
  }

  Rig(const Rig&) = delete;
  ~Rig() override { timeline.reset(); }

  Result<> check(Showing /*why*/, const View& /*view*/) override {
    return on_check ? on_check() : Result<>();
  }

  Result<> show(Showing reason, const View& view) override {
    shown.emplace_back(reason, view.tick());
    return on_show ? on_show(view) : Result<>();
  }

  void joined(const Commit& commit, const View& /*view*/) override {
    ring[commit.revision] = commit.tick;
  }
  void left(const Commit& commit) override { EXPECT_EQ(ring.erase(commit.revision), 1U); }

  void heard(const Event& event) override {
    events.push_back(event);
    if (on_event) on_event();
  }

  Timeline* operator->() { return &*timeline; }
  [[nodiscard]] TimelineStatus status() const { return timeline->status(); }

  void advance(int ticks) {
    for (int i = 0; i < ticks; ++i) must(timeline->advance());
  }

  void preview(Tick depth) {
    must(timeline->begin());
    must(timeline->preview(depth));
  }

  Result<> post(const Command& command) {
    return timeline->post({.epoch = status().epoch, .command = command});
  }

  Slot<Tick> score, doubled;
  Slot<int> flash, volume;
  ContextLayout layout;
  std::function<Result<>(const View&, Batch&)> on_tick;
  std::function<Result<>(const View&)> on_show;
  std::function<Result<>()> on_check;
  std::function<void()> on_derive, on_event;
  int system_runs = 0;
  std::vector<std::pair<Showing, Tick>> shown;
  std::map<std::uint64_t, Tick> ring;  // By revision.
  std::deque<Event> events;
  std::optional<Timeline> timeline;
};

inline const Command fling_top{.kind = CommandKind::Fling, .target = 36, .vector = {4, 6}};

}  // namespace rwd::test
