#include "jdk-stubs/reflection/method_order.h"

#include <algorithm>

#include "model/method.h"

namespace kiln::jdk {
namespace {

// Common names that `java` interns before it loads a class, in the order in which it lists them.
constexpr std::string_view kEarlyNames[] = {
    "invoke",   "getName",  "<init>", "<clinit>",  "main",   "name",   "run",     "add",      "remove",
    "finalize", "get",      "put",    "type",      "value",  "equals", "length",  "toString", "values",
    "append",   "hashCode", "clone",  "compareTo", "update", "test",   "compare", "valueOf"};

struct Ranked {
  size_t rank;
  Method* method;
};

// Kiln's symbols, too, get rising addresses as they are interned.
size_t rank_of(Symbol name) {
  const auto* early = std::ranges::find(kEarlyNames, name.view());
  return early != std::end(kEarlyNames) ? early - std::begin(kEarlyNames) : name.id();
}

// Hoare's quicksort, with the median of three as its pivot. Any other sort would leave overloads in another order.
void quicksort(std::span<Ranked> items) {
  if (items.size() < 2) return;
  const auto order = [](Ranked& low, Ranked& high) {
    if (low.rank > high.rank) std::swap(low, high);
  };
  Ranked& middle = items[items.size() / 2];
  order(items.front(), middle);
  order(items.front(), items.back());
  order(middle, items.back());
  if (items.size() <= 3) return;

  const size_t pivot = middle.rank;
  size_t right = items.size() - 1;
  for (size_t left = 0;; ++left, --right) {
    while (items[left].rank < pivot) ++left;
    while (items[right].rank > pivot) --right;
    if (left >= right) break;
    std::swap(items[left], items[right]);
  }
  quicksort(items.first(right + 1));
  quicksort(items.subspan(right + 1));
}

}  // namespace

std::vector<Method*> methods_in_reflected_order(Class& klass) {
  std::vector<Ranked> ranked;
  for (Method& method : klass.methods) ranked.push_back({rank_of(method.name), &method});
  quicksort(ranked);
  std::vector<Method*> methods(ranked.size());
  std::ranges::transform(ranked, methods.begin(), &Ranked::method);
  return methods;
}

}  // namespace kiln::jdk
