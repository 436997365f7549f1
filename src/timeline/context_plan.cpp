#include "timeline/context_plan.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"

namespace rwd {

View ContextPlan::Lens::show(const ContextPlan& plan, Tick tick, std::span<const Pose> bodies,
                             Bytes context, std::span<const Message> messages,
                             const std::vector<std::size_t>* readable) {
  *shown_ = {&plan, shown_->serial + 1, tick, bodies, context.data(), messages, readable};
  return {shown_, shown_->serial};
}

void ContextPlan::Lens::expire() {
  if (shown_) ++shown_->serial;
}

Result<ContextPlan> ContextPlan::make(ContextLayout layout) {
  ContextPlan plan(std::move(layout));
  RWD_TRY(plan.resolve_dependencies());
  RWD_TRY(plan.order_derived());
  plan.place_slots();
  return plan;
}

Result<> ContextPlan::resolve_dependencies() {
  const auto& slots = layout_.slots_;
  for (const ContextLayout::Declared& slot : slots) {
    if (std::ranges::count(slots, slot.name, &ContextLayout::Declared::name) > 1) {
      return fail(Reason::Usage, "two slots are named {}.", quote(slot.name));
    }
    dependencies_.emplace_back();
    for (const std::string& name : slot.dependencies) {
      const auto found = std::ranges::find(slots, name, &ContextLayout::Declared::name);
      if (found == slots.end() || found->kind == ContextLayout::Kind::NotTemporal) {
        return fail(
            Reason::Usage,
            "the derived slot {} depends on {}, which is {}, so a restore could not rebuild it.",
            quote(slot.name), quote(name), found == slots.end() ? "not declared" : "not temporal");
      }
      dependencies_.back().push_back(found - slots.begin());
    }
  }
  return {};
}

Result<> ContextPlan::order_derived() {
  std::vector<std::size_t> waiting;
  for (std::size_t i = 0; i < layout_.slots_.size(); ++i) {
    if (layout_.slots_[i].derive) waiting.push_back(i);
  }
  while (!waiting.empty()) {
    const auto ready = std::ranges::find_if(waiting, [&](std::size_t i) {
      return std::ranges::find_first_of(dependencies_[i], waiting) == dependencies_[i].end();
    });
    if (ready == waiting.end())
      return fail(Reason::Usage, "the dependencies of the derived slot {} form a cycle.",
                  quote(name_of(waiting[0])));
    derived_order_.push_back(*ready);
    waiting.erase(ready);
  }
  return {};
}

void ContextPlan::place_slots() {
  constexpr std::size_t alignment = alignof(std::max_align_t);
  offsets_.resize(layout_.slots_.size());
  for (const bool stored : {true, false}) {
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      const ContextLayout::Declared& slot = layout_.slots_[i];
      if ((slot.kind == ContextLayout::Kind::Stored) != stored) continue;
      defaults_.resize(offsets_[i] = (defaults_.size() + alignment - 1) / alignment * alignment);
      defaults_.insert(defaults_.end(), slot.initial.begin(), slot.initial.end());
    }
    if (stored) stored_size_ = defaults_.size();
  }
}

void ContextPlan::restore(Bytes projection, Buffer& context) const {
  context = defaults_;
  std::ranges::copy(projection, context.begin());
}

void ContextPlan::derive(Tick tick, std::span<const Pose> bodies, Buffer& context) {
  const std::unique_ptr<Lens, void (*)(Lens*)> expiry(&lens_, [](Lens* lens) { lens->expire(); });
  for (const std::size_t i : derived_order_) {
    layout_.slots_[i].derive(lens_.show(*this, tick, bodies, context, {}, &dependencies_[i]),
                             &context[offsets_[i]]);
  }
}

Result<> ContextPlan::write(Buffer& context, std::size_t index, Bytes value) const {
  const std::optional<std::size_t> offset = offset_of(index, value.size());
  if (!offset) return fail(Reason::Usage, "a slot of another layout was written");
  if (layout_.slots_[index].derive)
    return fail(Reason::Usage, "the derived slot {} was written", quote(name_of(index)));
  std::ranges::copy(value, &context[*offset]);
  return {};
}

std::optional<std::size_t> ContextPlan::offset_of(std::size_t index, std::size_t size) const {
  if (index >= offsets_.size() || layout_.slots_[index].initial.size() != size) return std::nullopt;
  return offsets_[index];
}

}  // namespace rwd
