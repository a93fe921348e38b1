#include "jdk-stubs/image/dormant_classes.h"

#include <algorithm>

#include "base/arena.h"
#include "base/text.h"
#include "jdk-stubs/image/library_image.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/strings.h"
#include "model/loader.h"
#include "runtime/execution/java_frames.h"
#include "runtime/loading/class_details.h"

namespace kiln::jdk {

namespace {

constinit KnownStatic<Object*> kSystemProperties(kSystemClass, "props");
constinit KnownClass kProperties("java/util/Properties");
constinit KnownMethod<Object*> kGetProperty(kProperties, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");

// These fetch a property for their caller.
constexpr std::string_view kMessengers[] = {"java/lang/System",     "java/lang/Boolean",
                                            "java/lang/Integer",    "java/lang/Long",
                                            "java/util/Properties", "java/security/AccessController",
                                            "sun/security/action/", "sun/security/util/SecurityProperties",
                                            "PropertyWatcher"};

// These keep what they have read in no field, or in one that leave_process.cpp clears.
constexpr std::string_view kRereaders[] = {"java.util.Locale::initDefault", "java.net.URL::lookupViaProperty",
                                           "jdk.internal.reflect.ReflectionFactory::checkInitted",
                                           "jdk.internal.loader.NativeLibraries::load"};

struct Read {
  Class* reader;
  std::string_view name;
  std::optional<std::string_view> value;
};

KILN_SAVED std::span<Read> saved_reads;

auto& reads = *new std::vector<Read>;
auto& unexplained = *new std::string;

std::string_view lasting_text(Object& string) {
  const std::span<char> text = permanent_arena().copy(to_modified_utf8(string));
  return {text.data(), text.size()};
}

// The class whose initialiser `method` works for: its own class, or one that this is nested in.
Class* initializing_class(Thread& thread, const Method& method) {
  Class* innermost = nullptr;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    if (frame.method->name == "<clinit>") innermost = frame.method->holder;
    return innermost == nullptr;
  });
  return innermost != nullptr && is_within(*method.holder, innermost->name.view()) ? innermost : nullptr;
}

Result<bool> has_same_value(Thread& thread, const Read& read) {
  // System.getProperty() would ask a security manager, on behalf of whoever uses the class.
  Object* value = KILN_TRY(kGetProperty(thread, kSystemProperties.get(), KILN_TRY(new_string(thread, read.name))));
  return value == nullptr ? !read.value : read.value == to_modified_utf8(*value);
}

}  // namespace

void note_property_read(Thread& thread, Object& name, Object* value) {
  const Method* asker = nullptr;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    asker = frame.method;
    if (asker->name == "<clinit>") return false;
    return asker->is_hidden ||
           std::ranges::any_of(kMessengers, [&](std::string_view listed) { return is_within(*asker->holder, listed); });
  });
  const bool is_rehearsal = !asker->holder->loader->is_built_in;
  if (is_rehearsal || belongs_to_process(*asker->holder) || std::ranges::count(kRereaders, asker->short_name()) != 0)
    return;
  if (Class* reader = initializing_class(thread, *asker)) {
    reads.push_back(
        {reader, lasting_text(name), value == nullptr ? std::nullopt : std::optional(lasting_text(*value))});
  } else {
    unexplained += concat(asker->short_name(), " may keep the property ", to_utf8(name), '\n');
  }
}

std::string make_readers_dormant() {
  for (const Read& read : reads) {
    read.reader->state = ClassState::Linked;
    read.reader->details->is_dormant = true;
  }
  saved_reads = permanent_arena().copy(reads);
  return unexplained;
}

// If a look-up throws, so will the initialiser's, and that is where the program should meet it.
bool wake_dormant_class(Thread& thread, Class& dormant) {
  const auto still_holds = [&](const Read& read) {
    return read.reader != &dormant || has_same_value(thread, read).value_or(false);
  };
  if (std::ranges::all_of(saved_reads, still_holds)) return true;
  thread.take_exception();
  clear_static_fields(dormant);
  return false;
}

}  // namespace kiln::jdk
