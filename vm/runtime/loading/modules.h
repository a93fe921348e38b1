// Run-time packages and modules (JVMS 5.3.6). The library builds the module graph, and tells the VM as much of it as
// access checks need. A package that no named module has claimed belongs to its loader's unnamed module.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "model/loader.h"

namespace kiln {

class Thread;

inline constexpr std::string_view kBaseModuleName = "java.base";

// java.base exists from the start, and holds every class that loads before the library defines it.
void create_base_module();
Module& base_module();
inline bool is_base_module_defined() { return base_module().object != nullptr; }

// Raises IllegalStateException if the loader has a module of this name, or one of these packages, already.
Result<Module*> define_module(Thread& thread, const Module& description, std::span<const Symbol> packages);

// For the bootstrap loader, which has no object to hold that of its unnamed module.
void set_unnamed_boot_module(Object& object);

// A null `target` stands for all unnamed modules.
void add_reads(Module& reader, const Module* target);

enum class Audience { OneModule, AllUnnamed, All };
void add_exports(Package& package, Audience audience, const Module* target = nullptr);

bool reads(const Module& reader, const Module& target);
bool is_exported(const Package& package, const Module& reader);

// "java/lang" of "java/lang/String"
std::string_view package_name_of(std::string_view class_name);
Package* find_package(Loader& loader, Symbol name);
// The package of a class that the loader defines. It is made at first need.
Package& package_for(Loader& loader, Symbol class_name);

// The packages in which the bootstrap loader has defined classes, and where the first class of each came from.
void note_system_package(Package& package, std::string_view source);
std::vector<std::string> system_package_names();
Symbol system_package_source(Symbol name);

}  // namespace kiln
