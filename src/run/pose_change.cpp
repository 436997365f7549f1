#include "run/pose_change.h"

#include <bit>

#include "base/fail.h"
#include "base/leaves.h"
#include "base/words.h"
#include "system/compiler.h"

namespace rwd {
namespace {

using Words = RowWords<PoseChange>;

std::uint32_t zigzag(std::uint32_t difference) {
  return difference << 1U ^ (0U - (difference >> 31U));
}
std::uint32_t unzigzag(std::uint32_t code) { return code >> 1U ^ (0U - (code & 1U)); }

}  // namespace

PoseChange change_between(const BodyMotion& old, const BodyMotion& now, Id last_id) {
  auto words = std::bit_cast<Words>(old);
  const auto new_words = std::bit_cast<Words>(now);
  words[0] = last_id;
  RWD_UNROLL
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = zigzag(new_words[i] - words[i]);
  return std::bit_cast<PoseChange>(words);
}

Id id_after(Id last_id, const PoseChange& change) { return last_id + unzigzag(change.id); }

Result<> apply_change(const PoseChange& change, BodyMotion& body) {
  auto words = std::bit_cast<Words>(body);
  const auto codes = std::bit_cast<Words>(change);
  for (std::size_t i = 1; i < words.size(); ++i) words[i] += unzigzag(codes[i]);
  std::memcpy(static_cast<void*>(&body), words.data(), sizeof words);
  if (well_formed<Pose>(bytes_of(body.pose))) return {};
  return fail(Reason::Damaged, "a stored pose has impossible flags");
}

Result<> apply_changes(std::span<const PoseChange> changes, std::span<BodyMotion> bodies) {
  Id id = 0;
  for (const PoseChange& change : changes) {
    id = id_after(id, change);
    const auto body = std::ranges::lower_bound(
        bodies, id, {}, [](const BodyMotion& motion) { return motion.pose.id; });
    if (body == bodies.end() || body->pose.id != id)
      return fail(Reason::Damaged, "a pose is stored for no body");
    RWD_TRY(apply_change(change, *body));
  }
  return {};
}

}  // namespace rwd
