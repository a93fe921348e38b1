#include "runtime/code/waiting_list.h"

#include <gtest/gtest.h>

#include <map>

namespace kiln {
namespace {

using std::chrono_literals::operator""ms;

// Methods are named by letters. Time passes only when a test says so.
class Waiting : public testing::Test {
 protected:
  void ask(char name, Level level = Level::Profiled) {
    Method& method = methods_[name];
    names_[&method] = name;
    list_.add({{.method = &method, .level = level}}, events_[name], now_);
  }

  void run_for(Duration time, const std::map<char, int64_t>& new_events) {
    now_ += time;
    for (const auto& [name, count] : new_events) events_[name] += count;
    list_.reorder(
        now_, [&](const Method& method) { return events_[names_[&method]]; },
        [&](Method& method) { dropped_ += names_[&method]; });
  }

  // In the order of compilation, if no more time passes.
  std::string take_all() {
    std::string order;
    for (; !list_.is_empty(); run_for(0ms, {})) order += names_[list_.take_first().value().request.method];
    return order;
  }

  std::string dropped_;

 private:
  WaitingList list_;
  Duration now_{};
  std::map<char, Method> methods_;
  std::map<const Method*, char> names_;
  std::map<char, int64_t> events_;
};

TEST_F(Waiting, TheBusiestGoesFirstAndEqualsKeepTheirOrder) {
  for (const char name : {'a', 'b', 'c', 'd'}) ask(name);
  run_for(2ms, {{'a', 10}, {'b', 500}, {'c', 10}, {'d', 90}});
  EXPECT_EQ(take_all(), "bdac");
}

TEST_F(Waiting, OnlyRecentEventsCount) {
  ask('a');
  ask('b');
  run_for(2ms, {{'a', 100'000}, {'b', 10}});
  run_for(2ms, {{'a', 10}, {'b', 20}});
  EXPECT_EQ(take_all(), "ba");
}

TEST_F(Waiting, ANewRequestCountsAsBusyUntilItIsMeasured) {
  ask('a');
  run_for(2ms, {{'a', 100'000}});
  ask('b');
  run_for(0ms, {});
  EXPECT_EQ(take_all(), "ba");
}

TEST_F(Waiting, Level4MustBeMuchBusierToGoBeforeLevel3) {
  ask('a', Level::Optimized);
  ask('b', Level::Profiled);
  ask('c', Level::Optimized);
  run_for(2ms, {{'a', 700}, {'b', 100}, {'c', 900}});
  EXPECT_EQ(take_all(), "cba");
}

TEST_F(Waiting, AMethodThatHasStoppedRunningIsDropped) {
  ask('a');
  ask('b');
  run_for(WaitingList::kStaleAfter, {{'b', 1}});
  EXPECT_EQ(dropped_, "");
  run_for(1ms, {});
  EXPECT_EQ(dropped_, "a");
  run_for(10 * WaitingList::kStaleAfter, {{'b', 1}});
  EXPECT_EQ(take_all(), "b");
}

}  // namespace
}  // namespace kiln
