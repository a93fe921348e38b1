// The ClassFile structure (JVMS 4.1), from top to bottom. Its larger parts are read in format/.
#include "classfile/parser.h"

#include "classfile/format/class_attributes.h"
#include "classfile/format/class_reader.h"
#include "classfile/format/constant_pool.h"
#include "classfile/format/members.h"
#include "classfile/format/modifiers.h"
#include "classfile/limits.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

constexpr int kPreviewMinorVersion = 65535;

// Why this VM cannot run a class file of the version that was just read; empty if it can.
std::string objection_to_version(const ClassReader& reader) {
  const int major = reader.file.major_version;
  const int minor = reader.file.minor_version;
  if (major >= kJava1 && major <= kJava17 && (major < kJava12 || minor == 0)) return "";
  const std::string_view name = reader.class_name();
  const std::string version = concat(" (class file version ", major, '.', minor, ')');
  if (major > kJava17) {
    return concat(name, " has been compiled by a more recent version of the Java Runtime", version,
                  ", this version of the Java Runtime only recognizes class file versions up to ", kJava17, ".0");
  }
  if (major < kJava1) return concat(name, version, " was compiled with an invalid major version");
  if (minor != kPreviewMinorVersion)
    return concat(name, version, " was compiled with an invalid non-zero minor version");
  if (major != kJava17) {
    return concat(name, version, " was compiled with preview features that are unsupported. This version of the Java ",
                  "Runtime only recognizes preview features for class file version ", kJava17, '.', minor);
  }
  if (reader.options.preview_enabled) return "";
  return concat("Preview features are not enabled for ", name, version, ". Try running with '--enable-preview'");
}

void read_header(ClassReader& reader) {
  const uint32_t magic = reader.u4();
  reader.file.minor_version = reader.u2();
  reader.file.major_version = reader.u2();
  if (magic != kMagic) {
    reader.fail(ClassError::Kind::ClassFormat,
                concat("Incompatible magic value ", magic, " in class file ", reader.class_name()));
  }
  if (std::string objection = objection_to_version(reader); !objection.empty()) {
    reader.fail(ClassError::Kind::UnsupportedClassVersion, std::move(objection));
  }
}

void check_supertypes(ClassReader& reader) {
  const ClassFile& file = reader.file;
  reader.require_not_array(file.super_class, "superclass");
  for (const PoolIndex interface : file.interfaces) reader.require_not_array(interface, "superinterface");
  if (file.super_class == PoolIndex::None) {
    reader.require(file.name() == "java/lang/Object" && file.interfaces.empty(), "Invalid superclass index 0");
  } else if (file.access.is_interface()) {
    reader.require(file.pool.text(file.super_class) == "java/lang/Object",
                   "Interfaces must have java.lang.Object as superclass");
  }
  const auto key = [&](PoolIndex interface) { return uint64_t{file.pool.text(interface).id()}; };
  if (const PoolIndex* twice = reader.strict() ? find_duplicate(file.interfaces, key) : nullptr) {
    reader.require(false, "Duplicate interface name \"", file.pool.text(*twice), '"');
  }
}

void read_identity(ClassReader& reader) {
  ClassFile& file = reader.file;
  file.access = reader.class_modifiers(kClassBits);
  if (reader.strict()) refuse_module_entries(reader);
  file.this_class = reader.entry(Tag::Class, "this class");
  reader.require_not_array(file.this_class, "this class");
  file.super_class = reader.optional_entry(Tag::Class, "superclass");
  file.interfaces = reader.classes("superinterface");
  if (!reader.failed()) check_supertypes(reader);
}

}  // namespace

Checked<const ClassFile*> parse(Bytes bytes, Arena& arena, const ParseOptions& options) {
  ClassReader reader(bytes, arena, options);
  read_header(reader);
  read_constant_pool(reader);
  read_identity(reader);
  read_members(reader);
  read_class_attributes(reader);
  if (reader.strict()) check_bootstrap_indices(reader);
  return reader.finish();
}

}  // namespace kiln::classfile
