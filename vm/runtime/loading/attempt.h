#pragma once

#include "runtime/errors.h"

namespace kiln {

// One try at resolving a reference. A Java thread does whatever that takes, and raises what fails. The compiler tries
// quietly, under the same rules: it loads nothing, runs no Java code, and fails without an exception.
class Attempt {
 public:
  explicit Attempt(Thread& thread) : thread_(&thread) {}
  static Attempt quiet() { return {}; }

  bool is_quiet() const { return thread_ == nullptr; }
  Thread& thread() const { return *thread_; }

  template <typename... Pieces>
  Thrown refuse(Error error, const Pieces&... message) const {
    return is_quiet() ? Thrown{} : raise(*thread_, error, message...);
  }

 private:
  Attempt() = default;

  Thread* thread_ = nullptr;
};

}  // namespace kiln
