// Short cuts for the invokedynamic instructions that javac emits: lambdas, string concatenation and record methods.
//
// Their bootstrap methods load a hundred classes and run a class generator, all in the interpreter, to arrive at code
// that the VM can write down at once. A short cut defines that code as a hidden class, whose static method
// kAdapterName then serves as the call site's adapter.
//
// Invariant: a program cannot tell. The code calls the same library methods in the same order, so results and stack
// traces agree. Whatever is unusual or wrong, a short cut declines, and the bootstrap method runs after all.
#pragma once

#include <span>
#include <string_view>

#include "runtime/library.h"

namespace kiln::jdk {

class ClassWriter;

using Adapter = DynamicLinker::Adapter;

// Reflection does not list a hidden class's method of this name.
inline constexpr std::string_view kAdapterName = "kiln$adapter";

// An adapter with no method means that no short cut applies.
Result<Adapter> try_shortcut(Thread& thread, Class& from, PoolIndex index);

// The rest is for the short cuts themselves.

struct DynamicSite {
  bool has_argument(size_t position, classfile::Tag tag) const {
    return position < arguments.size() && from.pool().tag(arguments[position]) == tag;
  }
  Symbol text_argument(size_t position) const { return from.pool().text(arguments[position]); }

  Class& from;
  Symbol name, descriptor;
  std::span<const PoolIndex> arguments;  // of the bootstrap method
};

Result<Adapter> link_lambda(Thread& thread, const DynamicSite& site);
Result<Adapter> link_flagged_lambda(Thread& thread, const DynamicSite& site);
Result<Adapter> link_concatenation(Thread& thread, const DynamicSite& site);
Result<Adapter> link_record_method(Thread& thread, const DynamicSite& site);

bool comes_with_jdk(const Class& klass);

inline constexpr uint16_t kAdapterAccess = AccessFlags::kPrivate | AccessFlags::kStatic | AccessFlags::kSynthetic;

// Defines and initialises the class as a nestmate of `host`. It lives as long as the site's class does.
Result<Adapter> define_adapter(Thread& thread, const DynamicSite& site, Class& host, ClassWriter& writer);

}  // namespace kiln::jdk
