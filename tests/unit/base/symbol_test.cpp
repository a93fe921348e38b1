#include "base/symbol.h"

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/arena.h"

namespace kiln {
namespace {

TEST(Symbols, DieWithTheirLastHolder) {
  std::optional<Arena> arena(std::in_place);
  const Symbol symbol = Symbol::intern("shared name", *arena);
  std::optional<HeldSymbol> held(std::in_place, "shared name");
  EXPECT_EQ(held->id(), symbol.id());
  arena.reset();
  EXPECT_EQ(Symbol::find("shared name").id(), symbol.id());
  held.reset();
  EXPECT_FALSE(Symbol::find("shared name"));
}

TEST(Symbols, StayOnceWantedForGood) {
  Symbol::intern(HeldSymbol("kept name").view());
  EXPECT_EQ(Symbol::find("kept name").view(), "kept name");
}

TEST(Symbols, ReuseTheMemoryOfTheDead) {
  const uint32_t address = HeldSymbol("a longer name").id();
  const HeldSymbol next("shorter one");
  EXPECT_EQ(next.id(), address);
  EXPECT_STREQ(next.c_str(), "shorter one");
}

TEST(Symbols, AreFoundAfterTheirNeighboursAreRemoved) {
  std::vector<HeldSymbol> held;
  held.reserve(60'000);
  for (int number = 0; number < 60'000; ++number) held.emplace_back("neighbour " + std::to_string(number));
  for (size_t index = 0; index < held.size(); index += 2) held[index] = {};
  for (size_t index = 0; index < held.size(); ++index) {
    ASSERT_EQ(Symbol::find("neighbour " + std::to_string(index)).id(), held[index].id());
  }
}

TEST(Symbols, KeepTheirTextWhileThreadsHoldAndReleaseThem) {
  const auto churn = [] {
    for (int round = 0; round < 100'000; ++round) {
      const std::string text = "raced " + std::to_string(round % 3);
      ASSERT_EQ(HeldSymbol(text).view(), text);
    }
  };
  const std::jthread first(churn), second(churn);
}

}  // namespace
}  // namespace kiln
