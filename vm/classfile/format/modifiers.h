// Which access flags exist for classes, fields and methods, and which go together (JVMS 4.1, 4.5, 4.6).
// Old compilers broke some of the rules, so those apply only from the version on which HotSpot insists on them.
#pragma once

#include "classfile/class_file.h"

namespace kiln::classfile {

// Bits outside these masks have no meaning, and are dropped.
constexpr uint16_t kVisibilityBits = AccessFlags::kPublic | AccessFlags::kPrivate | AccessFlags::kProtected;
constexpr uint16_t kMemberBits = kVisibilityBits | AccessFlags::kStatic | AccessFlags::kFinal | AccessFlags::kSynthetic;
constexpr uint16_t kFieldBits = kMemberBits | AccessFlags::kVolatile | AccessFlags::kTransient | AccessFlags::kEnum;
constexpr uint16_t kMethodBits = kMemberBits | AccessFlags::kSynchronized | AccessFlags::kBridge |
                                 AccessFlags::kVarargs | AccessFlags::kNative | AccessFlags::kAbstract |
                                 AccessFlags::kStrict;
constexpr uint16_t kClassBits = AccessFlags::kPublic | AccessFlags::kFinal | AccessFlags::kSuper |
                                AccessFlags::kInterface | AccessFlags::kAbstract | AccessFlags::kSynthetic |
                                AccessFlags::kAnnotation | AccessFlags::kEnum;
constexpr uint16_t kInnerClassBits = kClassBits | kMemberBits;

bool are_class_modifiers(AccessFlags access, const ClassFile& file);
bool are_field_modifiers(AccessFlags access, const ClassFile& file);
bool are_method_modifiers(AccessFlags access, Symbol name, const ClassFile& file);

}  // namespace kiln::classfile
