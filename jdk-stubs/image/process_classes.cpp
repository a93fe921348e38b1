// The classes whose static state belongs to one process. The image holds them linked and compiled, but uninitialised.

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "jdk-stubs/image/library_image.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/heap.h"

namespace kiln::jdk {

namespace {

constexpr std::string_view kProcessClasses[] = {
    // Properties and the phases of the boot.
    "jdk/internal/misc/VM",
    "jdk/internal/util/StaticProperty",
    "jdk/internal/loader/NativeLibraries$LibraryPaths",
    // The processors, and a file that an administrator may edit.
    "java/util/concurrent/ForkJoinPool",
    "java/security/Security",
    // Signals.
    "java/lang/Terminator",
    "jdk/internal/misc/Signal",
    // Descriptors, the working directory, and the field ids that native libraries keep.
    "java/io/FileDescriptor",
    "java/io/FileInputStream",
    "java/io/FileOutputStream",
    "java/io/RandomAccessFile",
    "java/io/File",
    "java/io/FileCleanable",
    "java/io/UnixFileSystem",
    "java/io/FilePermission",
    "java/nio/file/FileSystems",
    "sun/nio/fs/",
    "sun/nio/ch/",
    "java/util/zip/",
    "jdk/internal/loader/URLClassPath$JarLoader",
    // Memory outside the heap, and the JDK's own mapped file of classes.
    "java/nio/Bits",
    "java/nio/DirectByteBuffer",
    "jdk/internal/jimage/",
    "jdk/internal/jrtfs/",
    "jdk/internal/module/SystemModuleFinders$SystemImage",
    "jdk/internal/perf/",
    "sun/net/www/protocol/jrt/JavaRuntimeURLConnection",
    // javac's view of the JDK's files.
    "com/sun/tools/javac/file/",
    "jdk/nio/zipfs/",
    "java/nio/file/spi/FileSystemProvider",
    // Seeds, and the numbers in names.
    "java/util/concurrent/ThreadLocalRandom",
    "java/util/SplittableRandom",
    "java/util/concurrent/Executors$DefaultThreadFactory",
    "java/lang/reflect/Proxy$ProxyBuilder",
};

}  // namespace

bool is_within(const Class& klass, std::string_view listed) {
  const std::string_view name = klass.name.view();
  return name.starts_with(listed) &&
         (listed.back() == '/' || name.size() == listed.size() || name[listed.size()] == '$');
}

// A class cannot be initialised unless its superclass is.
bool belongs_to_process(const Class& klass) {
  return std::ranges::any_of(kProcessClasses, [&](std::string_view listed) { return is_within(klass, listed); }) ||
         (klass.super != nullptr && belongs_to_process(*klass.super));
}

void clear_static_fields(Class& klass) {
  for (const Field& field : klass.fields) {
    if (field.access.is_static() && field.info->constant_value == PoolIndex::None)
      std::memset(pointer_to<void>(field.static_address()), 0, byte_size(field.type));
  }
}

void reset_process_classes() {
  for_each_class([](Class& klass) {
    if (!klass.is_initialized() || klass.is_hidden || !belongs_to_process(klass)) return;
    clear_static_fields(klass);
    klass.state = ClassState::Linked;
  });
}

std::string describe_stale_instances() {
  std::string found;
  const auto is_stale = [](const Object& object) {
    return object.klass().state == ClassState::Linked && !object.klass().is_array();
  };
  const auto check = [&](Compressed reference, const Class& holder) {
    const Object* object = expand(reference);
    if (object != nullptr && is_stale(*object))
      found += concat(holder.java_name(), " holds a ", object->klass().java_name(), '\n');
  };
  for_each_class([&](Class& klass) {
    for (const Compressed reference : klass.static_references) check(reference, klass);
  });
  for_each_object([&](Object& object) {
    const Class& klass = object.klass();
    if (is_stale(object)) return;
    for (const uint32_t offset : klass.reference_offsets) check(object.field<Compressed>(offset), klass);
    if (klass.instance_kind != InstanceKind::ReferenceArray) return;
    for (const Compressed element : static_cast<Array&>(object).elements<Compressed>()) check(element, klass);
  });
  return found;
}

}  // namespace kiln::jdk
