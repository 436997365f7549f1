#include "run/pose_change.h"

#include <bit>

#include "base/fail.h"
#include "base/leaves.h"
#include "base/words.h"
#include "system/compiler.h"

namespace rwd {
namespace {

static_assert(sizeof(PoseChange) == sizeof(Pose));

std::uint32_t zigzag(std::uint32_t difference) {
  return difference << 1U ^ (0U - (difference >> 31U));
}
std::uint32_t unzigzag(std::uint32_t code) { return code >> 1U ^ (0U - (code & 1U)); }

}  // namespace

PoseChange change_between(const Pose& old, const Pose& now, Id last_id) {
  auto words = std::bit_cast<RowWords<Pose>>(old);
  const auto new_words = std::bit_cast<RowWords<Pose>>(now);
  words[0] = last_id;
  RWD_UNROLL
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = zigzag(new_words[i] - words[i]);
  return std::bit_cast<PoseChange>(words);
}

Result<> apply_changes(std::span<const PoseChange> changes, std::span<Pose> poses) {
  Id id = 0;
  for (const PoseChange& change : changes) {
    id += unzigzag(change.id);
    Pose* pose = find_id(poses, id);
    if (pose == nullptr) return fail(Reason::Damaged, "a pose is stored for no body");
    auto words = std::bit_cast<RowWords<Pose>>(*pose);
    const auto codes = std::bit_cast<RowWords<PoseChange>>(change);
    for (std::size_t i = 1; i < words.size(); ++i) words[i] += unzigzag(codes[i]);
    std::memcpy(static_cast<void*>(pose), words.data(), sizeof words);
  }
  if (well_formed<Pose>(std::as_bytes(poses))) return {};
  return fail(Reason::Damaged, "a stored pose has impossible flags");
}

}  // namespace rwd
