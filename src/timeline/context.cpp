#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "timeline/context_plan.h"

namespace rwd {

ContextLayout::ContextLayout() {
  impacts = stored<std::uint64_t>("impacts");
  shake = reset<float>("shake");
  impacts_per_body =
      derived<float>("impacts_per_body", {"impacts"}, [total = impacts](const View& view) {
        return static_cast<float>(view.get(total)) /
               static_cast<float>(std::max<std::size_t>(view.bodies().size(), 1));
      });
}

bool View::expired() const { return !shown_ || shown_->serial != serial_; }
Tick View::tick() const { return shown().tick; }
std::span<const Pose> View::bodies() const { return shown().bodies; }
std::span<const Message> View::messages() const { return shown().messages; }

const View::Shown& View::shown() const {
  if (expired()) throw std::logic_error("a view was read after it had expired");
  return *shown_;
}

const void* View::find(std::size_t index, std::size_t size) const {
  const Shown& now = shown();
  const std::optional<std::size_t> offset = now.plan->offset_of(index, size);
  if (!offset) throw std::logic_error("a slot of another layout was read");
  if (now.readable != nullptr && std::ranges::count(*now.readable, index) == 0) {
    throw std::logic_error("a derived slot read " + quote(now.plan->name_of(index)) +
                           ", which is not among its dependencies");
  }
  return now.context + *offset;
}

}  // namespace rwd
