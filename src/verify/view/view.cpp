#include "verify/view/view.h"

#include <filesystem>

#include "record/format/output_file.h"
#include "simulate/replay/player.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "snapshot/state/patch.h"
#include "verify/diff/diff.h"
#include "verify/recordings/snapshot_file.h"
#include "verify/view/drawing.h"

namespace rwd {
namespace {

/// One recording's frames. It has only those whose digests match, so a side that does not replay
/// here has gaps between its keyframes.
class ViewedRun {
 public:
  explicit ViewedRun(const Recording& recording) : recording_(recording), player_(recording) {}

  /// If there is a `leader`, it has added this tick already.
  Result<> add(Tick tick, Drawing& drawing, const ViewedRun* leader) {
    if (!recording_.check_has(tick)) return {};
    const bool is_keyframe = recording_.keyframe_before(tick) == tick;
    if (is_keyframe) keyframes_.push_back(tick);
    if (tick < recording_.last_tick()) {
      RWD_LET(step, player_.ticks().step_from(tick));
      if (!step.input.commands.empty()) inputs_.push_back(tick);
    }
    std::vector<Event> events;
    if (lost_ && !is_keyframe) return {};
    const Result<> reached = reach(tick, is_keyframe, events);
    if (!reached && !is_verdict(reached.error().reason)) return reached.error();
    lost_ = !reached;
    if (lost_) return {};
    RWD_LET(ids, ids_beside(leader));
    RWD_LET(frame, drawing.frame(player_.simulation(), player_.scene(), events, ids));
    size_ += frames_.emplace_back(std::move(frame)).text().size();
    return {};
  }

  [[nodiscard]] Json json() const {
    return Json::object({{"name", std::filesystem::path(recording_.path()).filename().string()},
                         {"keyframes", Json::array_of(keyframes_, Json::tight)},
                         {"inputs", Json::array_of(inputs_, Json::tight)},
                         {"frames", Json::array(frames_, Json::one_a_line)}});
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t frame_count() const { return frames_.size(); }

  /// Where the run first failed to replay.
  [[nodiscard]] const std::optional<Error>& gap() const { return gap_; }

 private:
  /// The page pairs bodies by id, and a peer that joined late has other ids. So it gets the
  /// leader's.
  Result<std::vector<Id>> ids_beside(const ViewedRun* leader) {
    std::vector<Id> ids;
    if (leader == nullptr || !leader->recording_.header().ring || !recording_.header().ring ||
        !leader->player_.is_on_track() || leader->player_.tick() != player_.tick())
      return ids;
    const auto names_of = [](const Player& player) {
      return BodyNames{player.scene(), player.simulation().notes()};
    };
    std::array<State, 2> states;
    RWD_TRY(leader->player_.simulation().world().capture(states[0]));
    RWD_TRY(player_.simulation().world().capture(states[1]));
    static_cast<void>(
        pairing_.align(states[0], states[1], {names_of(leader->player_), names_of(player_)}));
    for (const BodyRow& body : states[1].bodies) {
      const Id common = pairing_.body(body.id);
      const bool keeps_own =
          common != Pairing::shown_id(common) && find_id(states[0].bodies, body.id) == nullptr;
      ids.push_back(keeps_own ? body.id : common);
    }
    return ids;
  }

  Result<> reach(Tick tick, bool is_keyframe, std::vector<Event>& events) {
    if (!frames_.empty() && !lost_) {
      Result<> stepped = player_.step(&events);
      if (stepped) return {};
      if (!gap_) gap_ = stepped.error();
      if (!is_keyframe) return stepped;
      events.clear();
    }
    const Result<SeekStats> sought = player_.seek(tick);
    if (!sought && !gap_) gap_ = sought.error();
    return sought ? Result<>() : sought.error();
  }

  const Recording& recording_;
  Player player_;
  Pairing pairing_ = Pairing::by_age();
  std::vector<Json> frames_;
  std::vector<Tick> keyframes_;
  std::vector<Tick> inputs_;
  std::size_t size_ = 0;
  bool lost_ = false;
  std::optional<Error> gap_;
};

class ViewFile {
 public:
  ViewFile(const Recording& a, const Recording* b, const ViewOptions& options)
      : a_(a), b_(b), options_(options) {}

  Report write(const std::string& output) {
    RWD_TRY(find_divergence());
    RWD_TRY(choose_range());
    RWD_LET(fitting, collect());
    if (fitting < to_ - from_ + 1) {
      // Later ticks may be larger than those measured so far, so `narrow` checks that the range it
      // suggests really fits.
      const std::string asked = fmt::format("ticks {} to {}", from_, to_);
      RWD_TRY(narrow(fitting));
      if (!options_.around) {
        return with_facts(
            fail(Reason::Limit,
                 "{} are too large for one file of {} MiB. This fits: --from {} --to {}", asked,
                 options_.most_bytes / limits::mebibyte, from_, to_),
            {{"from", from_}, {"to", to_}});
      }
    }
    if (runs_[0].gap() && (b_ == nullptr || runs_[0].frame_count() == 0)) return *runs_[0].gap();
    RWD_LET(boot, boot_json());
    const std::string page = viewer_page(boot);
    RWD_TRY(write_text(output, page));

    Report report = Facts{
        {"from", from_}, {"to", to_}, {"frames", runs_[0].frame_count()}, {"bytes", page.size()}};
    if (b_ != nullptr)
      report.facts.push_back(diverged_at_ ? Fact("diverged_tick", *diverged_at_)
                                          : Fact("diverged_tick", "none"));
    if (diverged_at_ && (*diverged_at_ < from_ || *diverged_at_ > to_)) {
      report.notes.push_back(fmt::format(
          "note: the runs diverge at tick {}, which is outside the page.", *diverged_at_));
    }
    for (const ViewedRun& run : runs_) {
      if (run.gap())
        report.notes.push_back("note: the page has only the ticks that a file proves. " +
                               run.gap()->message);
    }
    return report;
  }

 private:
  Result<> find_divergence() {
    if (b_ == nullptr) return {};
    const DiffReport found = diff(a_.path(), b_->path(), {.common = true});
    if (!found.divergence) return found.failure ? *found.failure : Result<>();
    diverged_at_ = found.divergence->tick;
    divergence_ = Json::object({{"tick", *diverged_at_},
                                {"cause", name_of(found.divergence->cause)},
                                {"text", found.failure->message}});
    return {};
  }

  Result<> choose_range() {
    from_ = options_.from.value_or(a_.first_tick());
    to_ = options_.to.value_or(a_.last_tick());
    RWD_TRY(a_.check_has(from_));
    RWD_TRY(a_.check_has(to_));
    if (from_ > to_) return fail(Reason::Usage, "--from {} comes after --to {}.", from_, to_);
    if (b_ != nullptr && (b_->first_tick() > to_ || b_->last_tick() < from_)) {
      return fail(Reason::Usage, "{} has ticks {} to {}, and none of them is in the range.",
                  b_->path(), b_->first_tick(), b_->last_tick());
    }
    if (options_.around) {
      const Tick middle = options_.centre.value_or(diverged_at_.value_or(to_));
      from_ = std::max(from_, middle - *options_.around);
      to_ = std::min(to_, middle + *options_.around);
    }
    return {};
  }

  /// Returns how many ticks of the range fit.
  Result<Tick> collect() {
    drawing_ = {};
    runs_.clear();
    runs_.emplace_back(a_);
    if (b_ != nullptr) runs_.emplace_back(*b_);
    for (Tick tick = from_; tick <= to_; ++tick) {
      std::size_t size = 0;
      for (ViewedRun& run : runs_) {
        RWD_TRY(run.add(tick, drawing_, &run == runs_.data() ? nullptr : runs_.data()));
        size += run.size();
      }
      if (size + drawing_.shared_size() > options_.most_bytes) return tick - from_;
      RWD_TRY(options_.progress(tick - from_, to_ - from_));
    }
    return to_ - from_ + 1;
  }

  /// Keeps the divergence in the range, if it was.
  Result<> narrow(Tick fitting) {
    while (fitting < to_ - from_ + 1) {
      if (fitting == 0)
        return fail(Reason::Limit, "tick {} alone is too large for one file.", from_);
      const bool holds_divergence = diverged_at_ && *diverged_at_ >= from_ && *diverged_at_ <= to_;
      if (holds_divergence)
        from_ = std::clamp(*diverged_at_ - fitting / 2, from_, to_ - fitting + 1);
      to_ = from_ + fitting - 1;
      if (!holds_divergence && !options_.around) return {};
      RWD_LET(now, collect());
      fitting = now;
    }
    return {};
  }

  Result<Json> boot_json() const {
    Keyframe first;
    RWD_TRY(a_.read_keyframe(from_, first));
    float hz = first.state.settings.hz;
    if (from_ < a_.last_tick()) {
      TickReader ticks(a_);
      RWD_LET(step, ticks.step_from(from_));
      float seconds = 0;
      for (const GameStep* game_step : steps_of(step.input))
        seconds += game_step->arguments.time_step;
      if (seconds > 1e-5F) hz = 1 / seconds;
    }
    Json boot = Json::object(
        {{"mode", "view"}, {"hz", hz}, {"from", from_}, {"to", to_}, {"divergence", divergence_}});
    drawing_.add_shared(boot);
    return boot.add("a", runs_[0].json()).add("b", b_ != nullptr ? runs_[1].json() : Json());
  }

  const Recording& a_;
  const Recording* b_;
  const ViewOptions& options_;
  std::optional<Tick> diverged_at_;
  Json divergence_;
  Tick from_ = 0;
  Tick to_ = 0;
  Drawing drawing_;
  std::vector<ViewedRun> runs_;
};

}  // namespace

Report write_view(const std::string& path, const std::string& output, const ViewOptions& options) {
  RWD_LET(recording, open_recording_or_snapshot(path));
  if (options.against.empty()) return ViewFile(recording, nullptr, options).write(output);
  RWD_LET(other, open_recording_or_snapshot(options.against));
  return ViewFile(recording, &other, options).write(output);
}

}  // namespace rwd
