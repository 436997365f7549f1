#include "recorded/causes.h"

#include <tuple>

#include "run/patch.h"

namespace rwd {
namespace {

bool is_same(const Difference& x, const Difference& y) {
  return std::tie(x.body, x.joint, x.field, x.a.value, x.b.value) ==
         std::tie(y.body, y.joint, y.field, y.a.value, y.b.value);
}

std::size_t count_real_steps(const Input& input) {
  return std::ranges::count(steps_of(input), false, &GameStep::only_edits);
}

/// Of several edits in one tick, one on a body that has diverged is the likeliest cause. Next
/// comes one on the world or on a static body.
void sort_edits(std::vector<Edit>& edits, std::span<const Difference> values) {
  const auto differs = [&](Id body) {
    return std::ranges::count(values, std::optional(body), &Difference::body) != 0;
  };
  std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
    const std::vector<Id>& bodies = edit.moving_bodies;
    const bool shows = edit.rank <= Edit::Rank::Pose || std::ranges::any_of(bodies, differs);
    return std::tuple(edit.rank == Edit::Rank::Sleep, !shows, !shows && !bodies.empty());
  });
}

/// The body that the input aimed at, and its velocity before the position that follows from it.
void sort_values(Divergence& found) {
  std::optional<Id> aimed;
  if (found.input) {
    const Edit& edit = found.input->edits.front();
    aimed = edit.moving_bodies.empty() ? edit.difference.body : edit.moving_bodies[0];
  }
  std::ranges::stable_sort(found.values, {}, [&](const Difference& value) {
    return std::tuple(value.body != aimed, value.body,
                      value.field.find("velocity") == std::string::npos);
  });
}

}  // namespace

void drop_known(std::vector<Edit>& edits, const std::vector<Edit>& known) {
  std::erase_if(edits, [&](const Edit& edit) {
    return std::ranges::any_of(
        known, [&](const Edit& old) { return is_same(old.difference, edit.difference); });
  });
}

std::vector<Edit> step_differences(const GameStep& a, const GameStep& b, const Input& tick_a,
                                   const Input& tick_b) {
  if (a.only_edits != b.only_edits)
    return {{{"steps", {"a", count_real_steps(tick_a)}, {"b", count_real_steps(tick_b)}}}};
  std::vector<Edit> edits;
  for (Difference& argument :
       leaf_differences(leaves_of<StepArguments>(), &a.arguments, &b.arguments))
    edits.push_back({std::move(argument)});
  if (a.no_block_solve != b.no_block_solve)
    edits.push_back({{"block_solve", {"a", !a.no_block_solve}, {"b", !b.no_block_solve}}});
  return edits;
}

void put_the_likeliest_first(Divergence& found,
                             const std::function<std::vector<Edit>()>& edits_now) {
  if (found.input) sort_edits(found.input->edits, found.values);
  if (found.values.empty()) return;
  sort_values(found);
  const Difference& first = found.headline.emplace(found.values.front());
  // If an edit has so far only woken a body, the edited field says more than `awake` does.
  if (first.field != "awake" || !found.input) return;
  const Difference& cause = found.input->cause();
  for (Edit& edit : edits_now()) {
    Difference& now = edit.difference;
    if (now.field != cause.field || now.body != cause.body || now.joint != cause.joint) continue;
    if (!now.body) {
      now.body = first.body;
      now.name = first.name;
    }
    found.headline = std::move(now);
    return;
  }
}

Result<> compare_attachments(TickReader& a, TickReader& b, Divergence& found) {
  if (!found.input_tick) return {};
  RWD_LET(of_a, a.step_from(*found.input_tick));
  RWD_LET(of_b, b.step_from(*found.input_tick));
  if (!of_a.input.attachment.empty() || !of_b.input.attachment.empty())
    found.same_attachments = of_a.input.attachment == of_b.input.attachment;
  return {};
}

}  // namespace rwd
