#pragma once

#include "rwd/timeline.h"
#include "scenario/scenario.h"
#include "timeline/context_plan.h"
#include "timeline/history.h"
#include "timeline/inbox.h"
#include "timeline/trace.h"

namespace rwd {

/// What a Timeline is inside. The console and the server use it directly, for what they need beyond
/// the public interface. Its calls are in impl.cpp, impl_tick.cpp and impl_rewind.cpp.
class Timeline::Impl {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Impl>> open(const std::string& source,
                                                          TimelineOptions options);

  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  /// A recording is played here, and may fill `extra_keyframe_bytes` on the way.
  Result<> start(const Progress& progress = no_progress, std::size_t extra_keyframe_bytes = 0);
  Result<> suspend();
  Result<> resume();
  Result<> stop();
  Result<> advance();
  Result<> debug_step();
  Result<> post(Message message);
  Result<> begin();
  Result<> preview(Tick depth);
  Result<> confirm();
  Result<> cancel();
  Result<> correct();

  /// All that a fork replaces.
  struct Branch {
    History history;
    Trace trace;
    Scenario script;
    Header header;
    Buffer context;
    std::optional<Error> tick_fault;
    bool follows_script = true;
  };
  [[nodiscard]] Branch copy_branch() const;

  /// Goes to the present of `other`, in a new epoch, and leaves this branch there. A binding would
  /// not hear of it, so there must be none.
  Result<> swap_branch(Branch& other);

  [[nodiscard]] TimelineStatus status() const;
  [[nodiscard]] Result<View> present() const;
  [[nodiscard]] Result<Commit> entry(Tick depth) const;
  [[nodiscard]] Result<> save(const std::string& path) const;

  /// The previewed world, or else the live one.
  [[nodiscard]] const Simulation& shown() const { return depth_ > 0 ? previewed_ : live_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] const std::optional<Scene>& scene() const { return header_.scene; }
  [[nodiscard]] const Scenario& script() const { return script_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] bool is_game() const { return header_.source != Source::Commands; }
  [[nodiscard]] const std::optional<Error>& tick_fault() const { return tick_fault_; }

  /// Whether a tick has failed with no older one to go back to. Confirming the present then clears
  /// the fault.
  [[nodiscard]] bool is_dead_end() const {
    return tick_fault_ && history_.oldest() == history_.newest();
  }

  /// Why the run of a game's recording has ended early. Empty if it has not.
  [[nodiscard]] std::string_view stopped() const {
    return recording_ ? recording_->index().stopped : std::string_view();
  }

  /// Whether new ticks get the inputs of the script.
  bool follows_script = true;

 private:
  class TickBatch;

  /// What a call needs, beyond not coming from inside a callback.
  enum Needs : std::uint8_t {
    Started = 1,
    Running = 2,
    Suspended = 4,
    Previewing = 8,
    NotPreviewing = 16,
    NoTickFault = 32,
    NoBindingFault = 64,
    NewTicks = 128,
  };

  Impl(TimelineOptions options, ContextPlan plan)
      : options_(std::move(options)), plan_(std::move(plan)) {}

  Result<> load(const std::string& source);
  Result<> admit(unsigned needs);
  [[nodiscard]] Result<> check(unsigned needs) const;

  /// Runs the user's code, and fails if that fails, throws or calls back.
  template <class Call>
  Result<> call_out(std::string_view whom, Call call);

  Result<> run_tick();
  Result<> gather_input(Input& input);
  Result<> stage_tick(HistoryEntry& entry);
  void commit_tick() noexcept;
  Result<> play_recording(const Progress& progress);
  Result<> stage_recorded_tick(TickReader& ticks);
  Result<> explain_mismatch(Tick tick, const Error& found) const;

  Result<> derive(const Simulation& simulation, Buffer& context);
  Result<> restore_context(const Simulation& simulation);
  Result<> show(Showing why, const Simulation& simulation, Bytes context);
  template <class News>
  void tell_binding(News news) noexcept;
  void end_preview() noexcept;
  void announce(const Commit* joined, Tick first_left, Tick last_left,
                const Commit* replaced = nullptr) noexcept;

  TimelineOptions options_;
  ContextPlan plan_;
  Scenario script_;
  Header header_;                       // With the scene in force.
  std::optional<Recording> recording_;  // A scenario's only until it has been played.

  Simulation live_;
  Simulation previewed_;
  Simulation candidate_;  // Built here first, so that a refused preview leaves the last one whole.
  bool previewed_on_branch_ = false;
  bool candidate_on_branch_ = false;
  Buffer context_;
  Buffer next_context_;
  History history_;
  Inbox inbox_;
  Trace trace_;
  std::vector<Event> events_;
  ContextPlan::Lens callback_lens_;
  mutable ContextPlan::Lens present_lens_;
  mutable std::optional<View> present_view_;

  Lifecycle lifecycle_ = Lifecycle::Created;
  bool previewing_ = false;
  bool shown_in_preview_ = false;
  Tick depth_ = 0;
  Tick restore_steps_ = 0;
  std::uint64_t epoch_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t sequence_ = 0;
  std::uint64_t dropped_ = 0;
  std::optional<Error> tick_fault_;
  std::optional<Error> binding_fault_;
  bool in_callback_ = false;
  bool reentered_ = false;
  bool leaves_script_ =
      false;               // The tick being made switches to a scene that the script is not for.
  bool mid_tick_ = false;  // The live world is ahead of the last commit.
};

/// `why` is one word for programs.
[[nodiscard]] Error refusal(std::string_view why, std::string message);

template <class Call>
Result<> Timeline::Impl::call_out(std::string_view whom, Call call) {
  in_callback_ = true;
  reentered_ = false;
  Result<> result;
  try {
    result = call();
  } catch (const std::exception& thrown) {
    result = Error{Reason::Usage, std::string(whom) + " threw: " + thrown.what()};
  } catch (...) {
    result = Error{Reason::Usage, std::string(whom) + " threw"};
  }
  in_callback_ = false;
  callback_lens_.expire();
  if (result && reentered_) return Error{Reason::Usage, std::string(whom) + " called the timeline"};
  return result;
}

}  // namespace rwd
