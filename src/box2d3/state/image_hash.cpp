#include "box2d3/state/image_hash.h"

namespace rwd::box2d3 {
namespace {

std::uint64_t term_of(const Image& image, Place place, std::size_t index) {
  AnyRow row;
  image.read_comparable(place.kind, image.held(place, index), row.data());
  const std::uint64_t seed = std::uint64_t{index} << 32U | place.owner << 8U | place.kind;
  return hash({row.data(), type_of(place.kind).size}, seed);
}

}  // namespace

std::uint64_t hash_of(const Image& image) {
  std::uint64_t sum = 0;
  image.for_each_place([&](Place place) {
    for (std::size_t i = 0, count = image.count(place); i < count; ++i)
      sum += term_of(image, place, i);
  });
  return sum;
}

std::vector<std::optional<std::uint64_t>>& ImageHash::terms_of(Place place) {
  auto& owners = terms_[place.kind];
  if (place.owner >= owners.size()) owners.resize(place.owner + 1);
  return owners[place.owner];
}

void ImageHash::forget_rows(Place place, std::size_t first_row, std::size_t end_row) {
  auto& terms = terms_of(place);
  if (end_row > terms.size()) terms.resize(end_row, 0);
  for (std::size_t row = first_row; row < end_row; ++row) {
    if (!terms[row]) continue;
    sum_ -= *std::exchange(terms[row], std::nullopt);
    stale_.push_back({place, row});
  }
}

std::uint64_t ImageHash::of(const Image& image) {
  if (!std::exchange(is_kept_, true))
    image.for_each_place([&](Place place) { forget_rows(place, 0, image.count(place)); });
  for (const auto& [place, row] : stale_) {
    const bool exists = row * image.row_size(place.kind) < image.bytes(place).size();
    sum_ += terms_of(place)[row].emplace(exists ? term_of(image, place, row) : 0);
  }
  stale_.clear();
  return sum_;
}

}  // namespace rwd::box2d3
