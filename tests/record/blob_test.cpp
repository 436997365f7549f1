#include "file/blob.h"

#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

using Blob = std::vector<std::uint8_t>;

Blob noise(Random& random, std::size_t size) {
  Blob blob(size);
  for (std::uint8_t& byte : blob) byte = static_cast<std::uint8_t>(random.below(256));
  return blob;
}

TEST(BlobChanges, LeadToTheNewBlobAndCostWhatHasChanged) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Blob old = noise(random, random.below(2) == 0 ? random.below(40) : 5000);
    Blob now = old;
    const Blob inserted = noise(random, random.below(2) * random.below(30));
    const auto place = now.begin() + random.below(now.size() + 1);
    const auto removed = random.below(2) * random.below(now.end() - place + 1);
    now.insert(now.erase(place, place + removed), inserted.begin(), inserted.end());
    for (int i = 0; i < 2 && !now.empty(); ++i) ++now[random.below(now.size())];

    Notes news;
    note_blob(as_bytes(old), as_bytes(now), news);
    EXPECT_LT(news.blob_changes ? news.blob_changes->bytes.size() : news.blob.size(), 200U);
    must(take_blob(old, news));
    ASSERT_EQ(old, now) << round;
  }
}

TEST(BlobChanges, ThatDoNotFitAreDamage) {
  for (const BlobChanges& changes :
       {BlobChanges{.size = 4, .resized_at = 5}, BlobChanges{.size = 20, .resized_at = 9},
        BlobChanges{.size = UINT32_MAX}, BlobChanges{.size = 8, .runs = {{7, 2}}, .bytes = {1, 2}},
        BlobChanges{.size = 8, .runs = {{0, 2}}, .bytes = {1}},
        BlobChanges{.size = 8, .bytes = {1}}}) {
    Blob blob(8);
    EXPECT_THAT(outcome(take_blob(blob, {.blob_changes = changes})),
                testing::StartsWith("damaged"));
  }
}

}  // namespace
}  // namespace rwd::test
