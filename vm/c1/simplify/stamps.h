// Reasoning about the classes of references.
#pragma once

#include <optional>
#include <string_view>

#include "c1/hir/node.h"

namespace kiln::c1 {

// Whether the class can never have a subtype.
bool is_final(const Class& klass);

// For a reference that is null or an instance of `klass`.
inline Stamp stamp_for(Class& klass) { return {.klass = &klass, .is_exact = is_final(klass)}; }
inline Stamp exact_stamp(Class& klass) { return {.klass = &klass, .is_exact = true, .is_non_null = true}; }

// What the verifier has proved of a value with a declared type. It proves nothing about interfaces (JVMS 4.10.1.2).
Stamp declared_stamp(Class& declared);
Stamp declared_stamp(const Class& from, std::string_view descriptor);

Stamp both(const Stamp& first, const Stamp& second);
Stamp either(const Stamp& first, const Stamp& second);

// Whether the reference is an instance of `type`, given that it is not null.
std::optional<bool> is_instance(const Stamp& stamp, const Class& type);

}  // namespace kiln::c1
