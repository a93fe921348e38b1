#include "runtime/loading/handle_linkers.h"

#include <algorithm>

#include "runtime/loading/members.h"
#include "runtime/loading/namespaces.h"

namespace kiln {

namespace {

constexpr std::pair<std::string_view, HandleLinker> kLinkers[] = {
    {"invokeBasic", HandleLinker::InvokeBasic},         {"linkToStatic", HandleLinker::LinkToStatic},
    {"linkToSpecial", HandleLinker::LinkToSpecial},     {"linkToVirtual", HandleLinker::LinkToVirtual},
    {"linkToInterface", HandleLinker::LinkToInterface},
};

KILN_SAVED Table<uint64_t, Method*>* specializations = nullptr;  // by name and descriptor

}  // namespace

Method& specialize_linker(Method& declared, Symbol descriptor) {
  const auto* row = std::ranges::find_if(kLinkers, [&](const auto& linker) { return declared.name == linker.first; });
  if (row == std::end(kLinkers)) return declared;
  const std::lock_guard guard(loading_lock);
  if (specializations == nullptr) specializations = permanent_arena().make<Table<uint64_t, Method*>>(&table_memory());
  Method*& method = (*specializations)[uint64_t{declared.name.id()} << 32 | descriptor.id()];
  if (method == nullptr) {
    const AccessFlags access{static_cast<uint16_t>(declared.access.bits & ~AccessFlags::kVarargs)};
    method =
        &create_method(permanent_arena(), *declared.holder, {access, declared.name, Symbol::intern(descriptor.view())});
    method->linker = row->second;
    method->is_hidden = true;
  }
  return *method;
}

}  // namespace kiln
