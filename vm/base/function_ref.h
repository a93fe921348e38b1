#pragma once

#include <type_traits>
#include <utility>

namespace kiln {

// A borrowed callable, for callbacks that do not outlive the call that receives them. It never allocates.
template <typename Signature>
class FunctionRef;

template <typename Return, typename... Parameters>
class FunctionRef<Return(Parameters...)> {
 public:
  template <typename Callable>
  requires std::is_invocable_r_v<Return, const Callable&, Parameters...> FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* erased, Parameters... arguments) -> Return {
          return (*static_cast<const Callable*>(erased))(std::forward<Parameters>(arguments)...);
        }) {}

  Return operator()(Parameters... arguments) const { return call_(callable_, std::forward<Parameters>(arguments)...); }

 private:
  const void* callable_;
  Return (*call_)(const void*, Parameters...);
};

}  // namespace kiln
