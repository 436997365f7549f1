#include "box2d3/live/linked.h"

#include "base/fail.h"

namespace rwd::box2d3 {

Linked::Linked() : misfit_(glue.misfit != nullptr ? glue.misfit : "") {
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    const RowType& type = type_of(static_cast<Kind>(kind));
    const std::optional<RowLayout> layout = RowLayout::make(glue.layouts[kind], type);
    if (!layout) misfit_ = fmt::format("its {} have other fields", type.name);
    layouts.at(kind) = layout.value_or(RowLayout());
    if (!glue.layouts[kind].owns_memory) held_as.at(kind) = &layouts.at(kind);
  }
}

const Linked& Linked::get() {
  static const Linked& only = *new Linked;  // A game's own statics may use it as it exits.
  return only;
}

Result<> Linked::check() const {
  if (misfit_.empty()) return {};
  return fail(Reason::OtherBox2d, "Rewind needs an unmodified Box2D 3.1.0 or 3.1.1, and {}.",
              misfit_);
}

std::string Linked::version() const { return fmt::format("3.1.{}", glue.revision); }

}  // namespace rwd::box2d3
