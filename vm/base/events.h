// The VM explains itself through events. Each layer declares its own as plain structs, in its events.h, and emits
// each once, with its reason. Logs, statistics and tests are listeners. With no listener, an event is not even built.
#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace kiln {

template <typename Event>
struct Listeners {
  static inline std::vector<std::function<void(const Event&)>>* all = nullptr;
};

// Call before the VM starts. A listener runs on whichever thread emits, perhaps with the world stopped.
template <typename Event>
void listen(std::function<void(const Event&)> listener) {
  auto*& all = Listeners<Event>::all;
  if (all == nullptr) all = new std::vector<std::function<void(const Event&)>>;
  all->push_back(std::move(listener));
}

// emit([&] { return ClassLoaded{...}; });
template <typename Build>
void emit(const Build& build) {
  using Event = decltype(build());
  if (Listeners<Event>::all == nullptr) return;
  const Event event = build();
  for (const auto& listener : *Listeners<Event>::all) listener(event);
}

}  // namespace kiln
