#include "file/planes.h"

#include "base/hash.h"
#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

TEST(Planes, EveryByteSwapsItsRowAndColumnOnBothSidesOfATile) {
  Random random(1);
  for (const std::size_t rows : {0, 1, 15, 16, 17, 32, 100}) {
    for (const std::size_t columns : {1, 15, 16, 20, 48, 132}) {
      Buffer matrix(rows * columns);
      Buffer expected(matrix.size());
      for (std::size_t i = 0; i < matrix.size(); ++i)
        expected[i % columns * rows + i / columns] = matrix[i] =
            static_cast<std::byte>(random.below(256));
      Buffer actual(matrix.size());
      transpose(matrix.data(), actual.data(), rows, columns);
      EXPECT_EQ(actual, expected) << rows << " by " << columns;
    }
  }
}

}  // namespace
}  // namespace rwd::test
