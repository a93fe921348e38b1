// -XX:LogOnly narrows the logs to some classes or methods, and changes nothing that runs. A pattern is `app`, for all
// that is not the JDK's; or a class, or Class::method, in which * matches anything.
#pragma once

#include <functional>

#include "base/events.h"
#include "base/flags.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln::diagnostics {

inline bool is_narrowed() { return !flags.LogOnly.empty(); }

bool is_application(const Class& klass);

// A class is in focus if any of its methods may be.
bool in_focus(const Method& method);
bool in_focus(const Class& klass);
bool in_focus(Symbol class_name, Symbol method_name = {});  // for a class that does not exist, or not yet

// An event is about the method or class that it names. One that names neither is always shown.
template <typename Event>
bool is_about_focus(const Event& event) {
  if constexpr (requires { in_focus(*event.request.method); }) {
    return in_focus(*event.request.method);
  } else if constexpr (requires { in_focus(event.method); }) {
    return in_focus(event.method);
  } else if constexpr (requires { in_focus(event.klass); }) {
    return in_focus(event.klass);
  } else if constexpr (requires { in_focus(event.from); }) {
    return in_focus(event.from);
  } else if constexpr (requires { in_focus(event.class_name); }) {
    return in_focus(event.class_name);
  } else if constexpr (requires { in_focus(event.name); }) {
    return in_focus(event.name);
  } else {
    return true;
  }
}

template <typename Event>
void listen_in_focus(std::function<void(const Event&)> listener) {
  listen<Event>([listener](const Event& event) {
    if (is_about_focus(event)) listener(event);
  });
}

}  // namespace kiln::diagnostics
