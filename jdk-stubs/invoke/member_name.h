// java.lang.invoke.MemberName: the library's reference to a field or method, which the VM resolves.
//
// A resolved MemberName holds its Method* or Field* in an injected field. Its `clazz` is the declaring class
// or a subclass, and so keeps the member from being unloaded. Its reference kind tells the library which of the linkers
// (linkToStatic, linkToSpecial, linkToVirtual, linkToInterface) to call it through.
#pragma once

#include "model/method.h"

namespace kiln::jdk {

// Makes `member` stand for `method`, of a linked class. Its name and type are filled in when the library asks for them.
void bind_member_name(Object& member, Method& method);

}  // namespace kiln::jdk
