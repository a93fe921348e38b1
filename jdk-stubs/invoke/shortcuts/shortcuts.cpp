#include "jdk-stubs/invoke/shortcuts/shortcuts.h"

#include <algorithm>

#include "base/flags.h"
#include "jdk-stubs/boot.h"
#include "jdk-stubs/invoke/shortcuts/class_writer.h"
#include "jdk-stubs/support/mirrors.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"

namespace kiln::jdk {
namespace {

struct Shortcut {
  std::string_view owner, name;
  std::string_view descriptor_tail;  // after kDescriptorHead
  Result<Adapter> (*link)(Thread&, const DynamicSite&);
};

constexpr std::string_view kDescriptorHead =
    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/";

constexpr Shortcut kShortcuts[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)"
     "Ljava/lang/invoke/CallSite;",
     link_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", link_flagged_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", link_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
     link_record_method},
};

constinit KnownStatic<Object*> kSecurityManager(kSystemClass, "security");
constinit KnownField<Object*> kParentLoader(kClassLoaderClass, "parent");

bool is_tracing_property(const std::pair<std::string, std::string>& property) {
  return property.first.starts_with("jdk.internal.lambda.") || property.first.starts_with("java.lang.invoke.");
}

// Whether the loader and its parents run only the JDK's code, as that of a program in source-file mode does.
bool is_stock_loader(const Loader& loader) {
  if (loader.is_built_in) return true;
  return comes_with_jdk(loader.object->klass()) && is_stock_loader(loader_of(kParentLoader.get(*loader.object)));
}

// A class loader of the program's own would miss the requests for the bootstrap method's classes, a security manager
// its checks, and whoever asked the library to trace or dump its work, that output.
bool could_be_noticed(const Class& from) {
  return !is_stock_loader(*from.loader) || from.is_hidden || kSecurityManager.get() != nullptr ||
         std::ranges::any_of(boot_options().properties, is_tracing_property);
}

const Shortcut* find_shortcut(const classfile::ConstantPool& pool, PoolIndex handle) {
  const PoolIndex method = pool.handle_member(handle);
  if (pool.handle_kind(handle) != classfile::HandleKind::InvokeStatic ||
      pool.tag(method) != classfile::Tag::Methodref) {
    return nullptr;
  }
  const auto [name, descriptor] = pool.member(method);
  for (const Shortcut& shortcut : kShortcuts) {
    if (name == shortcut.name && pool.text(pool.member_class(method)) == shortcut.owner &&
        descriptor.view().starts_with(kDescriptorHead) &&
        descriptor.view().substr(kDescriptorHead.size()) == shortcut.descriptor_tail) {
      return &shortcut;
    }
  }
  return nullptr;
}

}  // namespace

bool comes_with_jdk(const Class& klass) {
  return klass.loader->is_jdk || klass.package->module->location.view().starts_with("jrt:");
}

Result<Adapter> try_shortcut(Thread& thread, Class& from, PoolIndex index) {
  const classfile::BootstrapMethod& bootstrap = from.file->bootstrap_methods[from.pool().bootstrap_index(index)];
  const Shortcut* shortcut = find_shortcut(from.pool(), bootstrap.handle);
  if (shortcut == nullptr || !flags.LinkShortcuts || could_be_noticed(from)) return Adapter();
  const auto [name, descriptor] = from.pool().member(index);
  return shortcut->link(thread, {from, name, descriptor, bootstrap.arguments});
}

Result<Adapter> define_adapter(Thread& thread, const DynamicSite& site, Class& host, ClassWriter& writer) {
  const std::string bytes = writer.finish();
  const std::string source = host.java_name();
  const HeldSymbol name(writer.name);
  const ClassDefinition definition{.bytes = {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()},
                                   .expected_name = name,
                                   .source = source,
                                   .protection_domain = kMirrorProtectionDomain.get(*host.mirror),
                                   .is_hidden = true,
                                   .is_strong = &host == &site.from || !site.from.is_unloadable,
                                   .nest_host = KILN_TRY(nest_host_of(thread, host))};
  Class& klass = *KILN_TRY(define_class(thread, *host.loader, definition));
  KILN_TRY(initialize_class(thread, klass));
  Method& adapter = *std::ranges::find(klass.methods, Symbol::intern(kAdapterName), &Method::name);
  adapter.is_lambda_form = true;  // it stands in for one
  return Adapter{&adapter, nullptr, klass.mirror};
}

}  // namespace kiln::jdk
