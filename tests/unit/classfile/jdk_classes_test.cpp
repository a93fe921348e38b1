// Stages 1 and 3 on real class files: those of the JDK, whole and mutated.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "classfile/verify/stack_map.h"
#include "classfile/verify/type_inference.h"
#include "tests/fuzz/exercise.h"

namespace kiln::classfile {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::vector<uint8_t>, std::less<>>;

// By class name. jdk.compiler needs java.compiler.
Files extract_jdk_classes() {
  const fs::path folder = concat(testing::TempDir(), "kiln-classes-", getpid());
  const std::string command =
      concat("'" KILN_JDK "/bin/jimage' -J-XX:TieredStopAtLevel=1 extract --dir '", folder.string(),
             "' --include 'regex:/(java.base|java.compiler|jdk.compiler)/.*/.*[.]class' "
             "'" KILN_JDK "/lib/modules'");
  EXPECT_EQ(std::system(command.c_str()), 0);
  Files files;
  for (const fs::directory_entry& module : fs::directory_iterator(folder)) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(module)) {
      if (!entry.is_regular_file()) continue;
      std::vector<uint8_t>& bytes = files[entry.path().lexically_relative(module).replace_extension()];
      bytes.resize(entry.file_size());
      std::ifstream(entry.path()).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    }
  }
  fs::remove_all(folder);
  return files;
}

const Files& jdk_files() {
  static const Files files = extract_jdk_classes();
  return files;
}

class Jdk : public testing::Test, public Hierarchy {
 protected:
  void SetUp() override {
    ASSERT_GT(jdk_files().size(), 8000U);
    for (const auto& [name, bytes] : jdk_files()) {
      Checked<const ClassFile*> parsed = parse(bytes, arena_, {});
      ASSERT_TRUE(parsed.ok()) << parsed.failure().message;
      ASSERT_EQ(parsed.value()->name().view(), name);
      classes_[parsed.value()->name()] = parsed.value();
    }
  }

  Result<bool> is_interface(Symbol name) override { return KILN_TRY(find(name))->access.is_interface(); }

  Result<Symbol> superclass(Symbol name) override {
    const ClassFile* file = KILN_TRY(find(name));
    return file->super_class == PoolIndex::None ? Symbol() : file->pool.text(file->super_class);
  }

  Result<bool> is_protected_elsewhere(Symbol name, NameAndType wanted) override {
    std::optional<AccessFlags> access;
    const auto search = [&](const auto& members) {
      for (const auto& member : members) {
        if (member.name == wanted.name && member.descriptor == wanted.descriptor) access = member.access;
      }
    };
    for (; name; name = KILN_TRY(superclass(name))) {
      search(classes_.at(name)->fields);
      search(classes_.at(name)->methods);
      if (access) return access->is_protected() && package_of(name) != package_of(under_test_);
    }
    return false;
  }

  Result<const ClassFile*> find(Symbol name) {
    if (classes_.contains(name)) return classes_[name];
    ADD_FAILURE() << "no class " << name.view();
    return Thrown{};
  }

  static std::string_view package_of(Symbol name) { return name.view().substr(0, name.view().rfind('/')); }

  void for_each_method(Verification::Approach approach, const auto& visit) {
    for (const auto& [name, file] : classes_) {
      under_test_ = name;
      Verification verification(*file, *this);
      verification.approach = approach;
      for (const MethodInfo& method : file->methods) {
        verification.begin_method(method);
        if (method.code != nullptr) visit(verification, Layout::of(verification).value());
      }
    }
  }

  Arena arena_;
  std::unordered_map<Symbol, const ClassFile*> classes_;
  Symbol under_test_;
};

TEST_F(Jdk, EveryClassPassesTypeChecking) {
  for (const auto& [name, file] : classes_) {
    under_test_ = name;
    Checked<void> verdict = verify_bytecode(*file, *this);
    ASSERT_TRUE(verdict.ok()) << name.view() << ": " << verdict.failure().message;
  }
}

// Calls of default methods through `super` are newer than type inference, which rightly refuses them.
TEST_F(Jdk, EveryMethodPassesTypeInference) {
  for_each_method(Verification::Approach::Inference, [](Verification& verification, const Layout& layout) {
    if (infer_types(verification, layout).ok()) return;
    ASSERT_TRUE(verification.error && verification.error->message.starts_with("Bad invokespecial"))
        << verification.error.value_or(ClassError{}).message;
  });
}

TEST_F(Jdk, ReferenceMapsAgreeWithStackMaps) {
  for_each_method(Verification::Approach::Checking, [](Verification& verification, const Layout& layout) {
    Arena arena;
    const std::span frames = read_stack_map(verification, layout, arena).value();
    if (frames.empty()) return;
    const auto [bci, types] = frames[frames.size() / 2];
    SCOPED_TRACE(concat(verification.file.name(), '.', verification.method->name, " @", bci));
    const ReferenceMap map = reference_map_at(verification.pool, *verification.method, bci, arena);
    ASSERT_EQ(map.stack_depth, std::ssize(types.stack));
    for (const auto& [slots, first] :
         {std::pair(types.locals, 0), std::pair(types.stack, +verification.code().max_locals)}) {
      for (size_t index = 0; index < slots.size(); ++index) {
        if (slots[index].is(Type::Kind::Top)) continue;
        ASSERT_EQ(map.references.contains(first + index), slots[index].kind >= Type::Kind::Null);
      }
    }
  });
}

TEST(Mutation, EveryMutantIsRefusedOrSafeToAnalyse) {
  constexpr size_t kMajorVersionByte = 7;
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same mutants on every run
  std::map<Outcome, int> outcomes;
  for (const char* name :
       {"java/io/PushbackReader", "java/util/TimerThread", "java/util/StringJoiner", "java/util/Optional"}) {
    for (int round = 0; round < 5000; ++round) {
      std::vector<uint8_t> mutant = jdk_files().at(name);
      if (round % 2 == 0) mutant[kMajorVersionByte] = 49;
      for (size_t changes = 1 + random() % 2; changes > 0; --changes) {
        uint8_t& byte = mutant[random() % mutant.size()];
        byte = random() % 2 == 0 ? byte ^ (1 << random() % 8) : random();
      }
      ++outcomes[exercise(mutant)];
    }
  }
  for (const Outcome outcome : {Outcome::BadFormat, Outcome::BadBytecode, Outcome::Accepted})
    EXPECT_GT(outcomes[outcome], 500);
}

TEST(Parser, EveryPrefixIsTruncated) {
  const Bytes whole = jdk_files().at("java/util/StringJoiner");
  for (size_t length = 0; length < whole.size(); ++length) {
    Arena arena;
    Checked<const ClassFile*> parsed = parse(whole.first(length), arena, {.trusted = length % 2 == 0});
    ASSERT_FALSE(parsed.ok());
    ASSERT_EQ(parsed.failure().message, "Truncated class file") << length;
  }
}

TEST_F(Jdk, AnnotationsAreFoundPastOthers) {
  const ClassFile& file = *classes_.at(Symbol::intern("java/lang/FunctionalInterface"));
  EXPECT_TRUE(has_annotation(file.pool, file.reflected->annotations, "Ljava/lang/annotation/Target;"));
  EXPECT_FALSE(has_annotation(file.pool, file.reflected->annotations, "Ljava/lang/annotation/ElementType;"));
}

}  // namespace
}  // namespace kiln::classfile
