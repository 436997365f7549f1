// Previewing, and what ends it.

#include "base/fail.h"
#include "timeline/impl.h"

namespace rwd {

Result<> Timeline::Impl::begin() {
  RWD_TRY(admit(Running | NotPreviewing | NoBindingFault));
  if (history_.oldest() == history_.newest() && !is_dead_end())
    return refusal("no_history", "there is no older tick to go back to.");
  inbox_.clear();
  previewing_ = true;
  return {};
}

Result<> Timeline::Impl::preview(Tick depth) {
  RWD_TRY(admit(Running | Previewing | NoBindingFault));
  RWD_LET(wanted, entry(depth));
  if (depth == 0) {
    RWD_TRY(show(Showing::Preview, live_, context_));
    restore_steps_ = 0;
  } else {
    RWD_LET(stats,
            history_.rebuild(candidate_, wanted.tick, std::exchange(candidate_on_branch_, false)));
    candidate_on_branch_ = true;
    RWD_TRY(restore_context(candidate_));
    RWD_TRY(show(Showing::Preview, candidate_, next_context_));
    std::swap(previewed_, candidate_);
    candidate_on_branch_ = std::exchange(previewed_on_branch_, true);
    restore_steps_ = stats.steps;
  }
  depth_ = depth;
  shown_in_preview_ = true;
  return {};
}

Result<> Timeline::Impl::confirm() {
  RWD_TRY(admit(Running | NewTicks | Previewing | NoBindingFault));
  if (is_dead_end()) {
    RWD_TRY(history_.rebuild(previewed_, history_.newest()));
  } else if (depth_ == 0) {
    return refusal("at_present", "the present is selected. Preview an older tick, or cancel.");
  }
  RWD_TRY(restore_context(previewed_));
  RWD_TRY(show(Showing::Confirm, previewed_, next_context_));

  // Nothing from here on can fail.
  present_lens_.expire();
  std::swap(live_, previewed_);
  std::swap(context_, next_context_);
  Commit& head = history_.at(live_.tick()).commit;
  const Commit replaced = head;
  head.epoch = ++epoch_;
  head.revision = ++revision_;
  head.sequence = ++sequence_;
  head.origin = {replaced.tick, replaced.epoch, replaced.revision};
  const Tick was_newest = history_.newest();
  history_.discard_after(head.tick);
  trace_.discard_from(head.tick);
  tick_fault_.reset();
  end_preview();
  announce(&head, head.tick + 1, was_newest, &replaced);
  return {};
}

Timeline::Impl::Branch Timeline::Impl::copy_branch() const {
  Branch copy{history_, trace_, script_, header_, context_, tick_fault_, follows_script};
  for (Tick tick = history_.oldest(); tick <= history_.newest(); ++tick) {
    HistoryEntry& entry = copy.history.at(tick);
    entry.commit.commands = entry.input.commands;  // The span still pointed into the original.
  }
  return copy;
}

Result<> Timeline::Impl::swap_branch(Branch& other) {
  RWD_TRY(admit(Running | NewTicks));
  candidate_on_branch_ = false;
  RWD_TRY(other.history.rebuild(candidate_, other.history.newest()));

  // Nothing from here on can fail.
  present_lens_.expire();
  end_preview();
  inbox_.clear();
  std::swap(live_, candidate_);
  std::swap(history_, other.history);
  std::swap(trace_, other.trace);
  std::swap(script_, other.script);
  std::swap(header_, other.header);
  std::swap(context_, other.context);
  std::swap(tick_fault_, other.tick_fault);
  std::swap(follows_script, other.follows_script);
  ++epoch_;
  ++revision_;
  return {};
}

Result<> Timeline::Impl::cancel() {
  RWD_TRY(admit(Running | Previewing | NoBindingFault));
  if (shown_in_preview_) RWD_TRY(show(Showing::Cancel, live_, context_));
  end_preview();
  return {};
}

Result<> Timeline::Impl::correct() {
  RWD_TRY(admit(Started));
  if (!binding_fault_)
    return refusal("no_binding_fault",
                   "the binding has not failed, so there is nothing to correct.");
  RWD_TRY(show(Showing::Correction, live_, context_));
  binding_fault_.reset();
  end_preview();
  return {};
}

Result<> Timeline::Impl::restore_context(const Simulation& simulation) {
  plan_.restore(history_.at(simulation.tick()).projection, next_context_);
  return derive(simulation, next_context_);
}

Result<> Timeline::Impl::show(Showing why, const Simulation& simulation, Bytes context) {
  Binding* binding = options_.binding;
  if (binding == nullptr) return {};
  Result<> checked;
  Result<> shown = call_out("the binding", [&] {
    const View view = callback_lens_.show(plan_, simulation.tick(), simulation.poses(), context);
    checked = binding->check(why, view);
    return checked && !reentered_ ? binding->show(why, view) : Result<>();
  });
  if (!shown) {
    binding_fault_ = shown.error();
    return shown;
  }
  if (checked) return {};
  Error refused = refusal("binding_refused", checked.error().message);
  std::ranges::copy_if(checked.error().facts, std::back_inserter(refused.facts),
                       [](const Fact& fact) { return fact.key != "why"; });
  return refused;
}

void Timeline::Impl::end_preview() noexcept {
  previewing_ = shown_in_preview_ = false;
  previewed_on_branch_ = candidate_on_branch_ = false;
  depth_ = 0;
}

}  // namespace rwd
