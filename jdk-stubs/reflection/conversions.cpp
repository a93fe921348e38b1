#include "jdk-stubs/reflection/conversions.h"

#include "jdk-stubs/support/boxes.h"
#include "runtime/errors.h"

namespace kiln::jdk {
namespace {

Thrown raise_mismatch(Thread& thread) {
  return raise(thread, Error::IllegalArgumentException, "argument type mismatch");
}

}  // namespace

bool widens_to(BasicType from, BasicType to) {
  if (from == to) return true;
  constexpr std::string_view kByWidth = "BSIJFD";
  // A char widens to all that a short does.
  const size_t from_rank = kByWidth.find(from == BasicType::Char ? 'S' : static_cast<char>(from));
  const size_t to_rank = kByWidth.find(static_cast<char>(to));
  return to_rank != std::string_view::npos && from_rank < to_rank;
}

Result<Slot> widen(Thread& thread, BasicType from, BasicType to, Slot value) {
  if (!widens_to(from, to)) return raise_mismatch(thread);
  if (from == to) return value;
  if (from == BasicType::Float) return to_slot<double>(from_slot<float>(value));
  const int64_t number = from == BasicType::Long ? from_slot<int64_t>(value) : from_slot<int32_t>(value);
  if (to == BasicType::Float) return to_slot(static_cast<float>(number));
  if (to == BasicType::Double) return to_slot(static_cast<double>(number));
  return to_slot(number);
}

Result<Slot> convert_argument(Thread& thread, Object* argument, const Class& type) {
  if (!type.is_primitive()) {
    if (argument != nullptr && !is_instance(argument, type)) return raise_mismatch(thread);
    return to_slot(argument);
  }
  if (argument == nullptr) return raise(thread, Error::IllegalArgumentException);
  const BasicType boxed = boxed_type(*argument);
  if (boxed == BasicType::Reference) return raise_mismatch(thread);
  return widen(thread, boxed, type.type, unbox(*argument));
}

}  // namespace kiln::jdk
