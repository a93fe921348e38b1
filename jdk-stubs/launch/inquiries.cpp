#include "jdk-stubs/launch/inquiries.h"

#include "base/flags.h"
#include "jdk-stubs/launch/main_class.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kVersionProps("java/lang/VersionProps");
constinit KnownMethod<void> kPrintVersion(kVersionProps, "print", "(Z)V");
constinit KnownMethod<void> kShowSettings(kLauncherHelperClass, "showSettings", "(ZLjava/lang/String;JJJ)V");
constinit KnownMethod<void> kListModules(kLauncherHelperClass, "listModules", "()V");
constinit KnownMethod<void> kDescribeModule(kLauncherHelperClass, "describeModule", "(Ljava/lang/String;)V");

constinit KnownClass kModuleBootstrap("jdk/internal/module/ModuleBootstrap");
constinit KnownClass kModulePath("jdk/internal/module/ModulePath");
constinit KnownClass kModuleReference("java/lang/module/ModuleReference");
constinit KnownClass kModuleDescriptor("java/lang/module/ModuleDescriptor");
constinit KnownClass kCollection("java/util/Collection");
constinit KnownMethod<Object*> kFinderFor(kModuleBootstrap, "finderFor",
                                          "(Ljava/lang/String;)Ljava/lang/module/ModuleFinder;");
constinit KnownMethod<Object*> kFindAll(kModulePath, "findAll", "()Ljava/util/Set;");
constinit KnownMethod<Array*> kToArray(kCollection, "toArray", "()[Ljava/lang/Object;");
constinit KnownField<Object*> kDescriptor(kModuleReference, "descriptor");
constinit KnownField<Object*> kDescriptorName(kModuleDescriptor, "name");

constinit KnownClass kJarFile("java/util/jar/JarFile");
constinit KnownClass kZipEntry("java/util/zip/ZipEntry");
constinit KnownClass kManifest("java/util/jar/Manifest");
constinit KnownClass kAttributes("java/util/jar/Attributes");
constinit KnownClass kInputStream("java/io/InputStream");
constinit KnownClass kCollections("java/util/Collections");
constinit KnownConstructor kOpenJar(kJarFile, "(Ljava/lang/String;Z)V");
constinit KnownMethod<Object*> kGetEntry(kJarFile, "getEntry", "(Ljava/lang/String;)Ljava/util/zip/ZipEntry;");
constinit KnownMethod<Object*> kEntries(kJarFile, "entries", "()Ljava/util/Enumeration;");
constinit KnownMethod<Object*> kOpenEntry(kJarFile, "getInputStream",
                                          "(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;");
constinit KnownMethod<Object*> kGetManifest(kJarFile, "getManifest", "()Ljava/util/jar/Manifest;");
constinit KnownMethod<Object*> kMainAttributes(kManifest, "getMainAttributes", "()Ljava/util/jar/Attributes;");
constinit KnownMethod<Object*> kGetValue(kAttributes, "getValue", "(Ljava/lang/String;)Ljava/lang/String;");
constinit KnownMethod<Array*> kReadBytes(kInputStream, "readNBytes", "(I)[B");
constinit KnownMethod<Object*> kToList(kCollections, "list", "(Ljava/util/Enumeration;)Ljava/util/ArrayList;");
constinit KnownField<Object*> kEntryName(kZipEntry, "name");

Result<std::vector<std::string>> names_in(Thread& thread, Object* collection, FunctionRef<Object*(Object&)> name_of) {
  Array* elements = KILN_TRY(kToArray(thread, collection));
  std::vector<std::string> names;
  names.reserve(elements->length);
  for (const Compressed element : elements->elements<Compressed>()) {
    names.push_back(to_utf8(*name_of(*expand(element))));
  }
  return names;
}

}  // namespace

Result<void> print_version(Thread& thread, bool on_stderr) { return kPrintVersion(thread, on_stderr); }

Result<void> print_settings(Thread& thread, std::string_view option) {
  Object* text = KILN_TRY(new_string(thread, option));
  return kShowSettings(thread, true, text, flags.InitialHeapSize, flags.MaxHeapSize, flags.JavaStackSize);
}

Result<void> list_modules(Thread& thread) { return kListModules(thread); }

Result<void> describe_module(Thread& thread, std::string_view name) {
  return kDescribeModule(thread, KILN_TRY(new_platform_string(thread, name)));
}

Result<std::vector<std::string>> modules_on_module_path(Thread& thread) {
  Object* finder = KILN_TRY(kFinderFor(thread, KILN_TRY(new_string(thread, "jdk.module.path"))));
  if (finder == nullptr) return std::vector<std::string>();
  return names_in(thread, KILN_TRY(kFindAll(thread, finder)),
                  [](Object& reference) { return kDescriptorName.get(*kDescriptor.get(reference)); });
}

Result<ApplicationJar> ApplicationJar::open(Thread& thread, std::string_view path) {
  constexpr bool kCheckSignatures = false;
  ApplicationJar jar;
  jar.file_ = KILN_TRY(kOpenJar(thread, KILN_TRY(new_platform_string(thread, path)), kCheckSignatures));
  return jar;
}

Result<bool> ApplicationJar::contains(Thread& thread, std::string_view name) const {
  return KILN_TRY(kGetEntry(thread, file_, KILN_TRY(new_string(thread, name)))) != nullptr;
}

Result<std::string> ApplicationJar::read(Thread& thread, std::string_view name, int32_t most_bytes) const {
  Object* entry = KILN_TRY(kGetEntry(thread, file_, KILN_TRY(new_string(thread, name))));
  Object* stream = KILN_TRY(kOpenEntry(thread, file_, entry));
  const std::span<char> bytes = KILN_TRY(kReadBytes(thread, stream, most_bytes))->elements<char>();
  return std::string(bytes.begin(), bytes.end());
}

Result<std::vector<std::string>> ApplicationJar::names(Thread& thread) const {
  Object* entries = KILN_TRY(kToList(thread, KILN_TRY(kEntries(thread, file_))));
  return names_in(thread, entries, [](Object& entry) { return kEntryName.get(entry); });
}

Result<std::optional<std::string>> ApplicationJar::main_class(Thread& thread) const {
  Object* manifest = KILN_TRY(kGetManifest(thread, file_));
  if (manifest == nullptr) return std::nullopt;
  Object* attributes = KILN_TRY(kMainAttributes(thread, manifest));
  Object* value = KILN_TRY(kGetValue(thread, attributes, KILN_TRY(new_string(thread, "Main-Class"))));
  if (value == nullptr) return std::nullopt;
  return to_utf8(*value);
}

}  // namespace kiln::jdk
