// The attributes that Kiln knows (JVMS 4.7), and the loop that reads a list of them.
#pragma once

#include <cstdint>

#include "base/function_ref.h"
#include "classfile/format/class_reader.h"

namespace kiln::classfile {

// Name, first version, where it may stand, whether a second one is a fault. In an older file or in another place,
// an attribute is as unknown as any other, and is skipped. The commonest come first, since the table is searched.
#define KILN_ATTRIBUTES(X)                                                              \
  X(Code, kJava1, kInMethod, true)                                                      \
  X(LineNumberTable, kJava1, kInCode, false)                                            \
  X(LocalVariableTable, kJava1, kInCode, false)                                         \
  X(StackMapTable, kJava6, kInCode, true)                                               \
  X(LocalVariableTypeTable, kJava5, kInCode, false)                                     \
  X(Signature, kJava5, kInDeclaration | kInRecordComponent, true)                       \
  X(Exceptions, kJava1, kInMethod, true)                                                \
  X(ConstantValue, kJava1, kInStaticField, true)                                        \
  X(RuntimeVisibleAnnotations, kJava5, kInDeclaration | kInRecordComponent, true)       \
  X(RuntimeInvisibleAnnotations, kJava5, kInDeclaration | kInRecordComponent, true)     \
  X(RuntimeVisibleTypeAnnotations, kJava5, kInDeclaration | kInRecordComponent, true)   \
  X(RuntimeInvisibleTypeAnnotations, kJava5, kInDeclaration | kInRecordComponent, true) \
  X(RuntimeVisibleParameterAnnotations, kJava5, kInMethod, true)                        \
  X(RuntimeInvisibleParameterAnnotations, kJava5, kInMethod, true)                      \
  X(AnnotationDefault, kJava5, kInMethod, true)                                         \
  X(MethodParameters, kJava1, kInMethod, true)                                          \
  X(Synthetic, kJava1, kInDeclaration, false)                                           \
  X(Deprecated, kJava1, kInDeclaration, false)                                          \
  X(SourceFile, kJava1, kInClass, true)                                                 \
  X(SourceDebugExtension, kJava1, kInClass, true)                                       \
  X(InnerClasses, kJava1, kInClass, true)                                               \
  X(EnclosingMethod, kJava5, kInClass, true)                                            \
  X(BootstrapMethods, kJava7, kInClass, true)                                           \
  X(NestHost, kJava11, kInClass, true)                                                  \
  X(NestMembers, kJava11, kInClass, true)                                               \
  X(Record, kJava16, kInClass, true)                                                    \
  X(PermittedSubclasses, kJava17, kInClass, true)

enum class Attribute : uint8_t {
#define KILN_DECLARE_ATTRIBUTE(name, version, places, unique) name,
  KILN_ATTRIBUTES(KILN_DECLARE_ATTRIBUTE)
#undef KILN_DECLARE_ATTRIBUTE
};

enum AttributePlace : uint8_t {
  kInClass = 1,
  kInInstanceField = 2,
  kInStaticField = 4,
  kInMethod = 8,
  kInCode = 16,
  kInRecordComponent = 32,
  kInDeclaration = kInClass | kInInstanceField | kInStaticField | kInMethod,
};

// Reads a list of attributes. Those that only reflection needs make up the result, which is null if there is none.
// A Synthetic attribute is folded into `access`. For any other known one, `read_own` must read the body.
const Reflected* read_attributes(ClassReader& reader, AttributePlace place, AccessFlags& access,
                                 FunctionRef<void(Attribute)> read_own);

}  // namespace kiln::classfile
