// Makes the mistake that its argument names, for the sanitizers to find.

#include <climits>
#include <memory>
#include <string_view>
#include <thread>

int main(int argc, char** argv) {
  if (std::string_view(argv[1]) == "overflow") return INT_MAX - 1 + argc;
  if (std::string_view(argv[1]) == "race") {
    const std::jthread other([&] { ++argc; });
    ++argc;
    return 0;
  }
  const auto one = std::make_unique<volatile int>();
  return one.get()[argc - 1];
}
