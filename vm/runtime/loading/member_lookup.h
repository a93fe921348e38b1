// Finding fields and methods by name, and choosing the method that a call runs (JVMS 5.4.3.2 to 5.4.3.4, 5.4.6).
#pragma once

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

class Thread;

// Through the class and its supertypes, with no check of access. Null if there is none.
Field* lookup_field(Class& klass, Symbol name, Symbol descriptor);
Method* lookup_method(Class& klass, Symbol name, Symbol descriptor);  // in a class or an interface

// A member by name, as an instruction or a method handle refers to it.
struct MemberReference {
  Class* from;  // whose access rights and loader constraints apply; null for none
  Class* owner;
  Symbol name, descriptor;
};

struct ResolvedCall {
  Method* target = nullptr;
  Dispatch dispatch = Dispatch::Unlinked;
};

// These raise the errors of stage 4. They link the class that declares the member, and initialise nothing. A
// HandleLinker resolves to a method made for the descriptor; another signature-polymorphic method resolves to its
// declaration.
Result<Field*> resolve_field(Thread& thread, const MemberReference& reference);
Result<ResolvedCall> resolve_call(Thread& thread, const MemberReference& reference, Opcode invoke);

// The method that a virtual or interface call of `resolved` runs on an instance of the linked class `receiver`; null if
// the class lacks the interface. Where selection fails, the tables hold an abstract method that stands for the error.
Method* select_method(Class& receiver, Method& resolved);
Thrown raise_selection_error(Thread& thread, Method& abstract_method, Object* receiver);

bool is_signature_polymorphic(const Method& method);

}  // namespace kiln
