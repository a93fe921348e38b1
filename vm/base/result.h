// Result<T> is a value or a failure. C++ exceptions cannot cross generated frames, so Kiln does not use them.
// The usual failure is Thrown: a Java exception now waits on the thread. KILN_TRY passes a failure on to the caller.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

namespace kiln {

struct [[nodiscard]] Thrown {};

template <typename T, typename Failure = Thrown>
class [[nodiscard]] Result {
 public:
  template <typename From>
  requires std::is_convertible_v<From, T> Result(From&& value) : value_(std::forward<From>(value)) {}
  Result(Failure failure) : failure_(std::move(failure)) {}

  bool ok() const { return !failure_.has_value(); }
  T& value() & { return value_; }
  T value() && { return std::move(value_); }
  T value_or(T fallback) && { return ok() ? std::move(value_) : std::move(fallback); }
  Failure& failure() { return *failure_; }

 private:
  T value_{};
  std::optional<Failure> failure_;
};

// Success is written `return {};`.
template <typename Failure>
class [[nodiscard]] Result<void, Failure> {
 public:
  Result() = default;
  Result(Failure failure) : failure_(std::move(failure)) {}

  bool ok() const { return !failure_.has_value(); }
  void value() const {}
  Failure& failure() { return *failure_; }

 private:
  std::optional<Failure> failure_;
};

}  // namespace kiln

#define KILN_TRY(...)                                             \
  ({                                                              \
    auto kiln_tried = (__VA_ARGS__);                              \
    if (!kiln_tried.ok()) return std::move(kiln_tried.failure()); \
    std::move(kiln_tried).value();                                \
  })
