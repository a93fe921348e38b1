#include "classfile/format/modifiers.h"

#include <bit>

#include "classfile/version.h"

namespace kiln::classfile {
namespace {

using enum AccessFlags::Bit;

bool has_all(AccessFlags access, int bits) { return (access.bits & bits) == bits; }
bool has_none(AccessFlags access, int bits) { return (access.bits & bits) == 0; }
int visibilities(AccessFlags access) { return std::popcount(static_cast<unsigned>(access.bits & kVisibilityBits)); }
int since(int version, int bits, const ClassFile& file) { return file.major_version >= version ? bits : 0; }

bool suits_abstract_method(AccessFlags access, const ClassFile& file) {
  const int strict = file.major_version < kJava17 ? kStrict : 0;
  return has_none(access, kPrivate | kStatic | kFinal | kNative | since(kJava5, kSynchronized | strict, file));
}

bool are_interface_method_modifiers(AccessFlags access, const ClassFile& file) {
  if (file.major_version >= kJava8) {
    return visibilities(access) == 1 && has_none(access, kProtected | kFinal | kSynchronized | kNative) &&
           (!access.is_abstract() || suits_abstract_method(access, file));
  }
  const int later_bans = since(kJava5, kPrivate | kProtected | kSynchronized | kStrict, file);
  return has_all(access, kPublic | kAbstract) && has_none(access, kStatic | kFinal | kNative | later_bans);
}

}  // namespace

bool are_class_modifiers(AccessFlags access, const ClassFile& file) {
  if (has_all(access, kAbstract | kFinal)) return false;
  if (!access.is_interface()) return has_none(access, since(kJava5, kAnnotation, file));
  return access.is_abstract() && has_none(access, since(kJava5, kSuper | kEnum, file));
}

bool are_field_modifiers(AccessFlags access, const ClassFile& file) {
  if (visibilities(access) > 1 || has_all(access, kFinal | kVolatile)) return false;
  return !file.access.is_interface() ||
         (has_all(access, kPublic | kStatic | kFinal) && has_none(access, kTransient | since(kJava5, kEnum, file)));
}

bool are_method_modifiers(AccessFlags access, Symbol name, const ClassFile& file) {
  if (name == "<clinit>") return access.is_static();
  if (file.access.is_interface()) return name != "<init>" && are_interface_method_modifiers(access, file);
  if (visibilities(access) > 1) return false;
  if (name == "<init>") {
    return has_none(access, kStatic | kFinal | kSynchronized | kNative | kAbstract | since(kJava5, kBridge, file));
  }
  return !access.is_abstract() || suits_abstract_method(access, file);
}

}  // namespace kiln::classfile
