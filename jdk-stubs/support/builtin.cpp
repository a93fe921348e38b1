#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

constinit const BuiltinTable* newest_table = nullptr;

}  // namespace

BuiltinTable::BuiltinTable(std::string_view class_name, std::span<const Builtin> builtins, bool (*is_usable)())
    : class_name_(class_name), builtins_(builtins), is_usable_(is_usable), next_(std::exchange(newest_table, this)) {}

NativeFunction BuiltinTable::find(const Method& method) {
  if (!method.holder->loader->is_bootstrap()) return nullptr;
  for (const BuiltinTable* table = newest_table; table != nullptr; table = table->next_) {
    if (method.holder->name != table->class_name_) continue;
    for (const Builtin& builtin : table->builtins_) {
      if (method.name == builtin.name && (builtin.descriptor.empty() || method.descriptor == builtin.descriptor)) {
        return table->is_usable_ == nullptr || table->is_usable_() ? builtin.function : nullptr;
      }
    }
  }
  return nullptr;
}

}  // namespace kiln::jdk
