// Messages, limits and reference maps, on methods that are written byte by byte.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <fstream>

#include "base/text.h"
#include "classfile/events.h"
#include "tests/fuzz/exercise.h"

namespace kiln::classfile {
namespace {

using enum Opcode;
using testing::StartsWith;

struct Byte {
  Byte(Opcode opcode) : value(static_cast<uint8_t>(opcode)) {}
  Byte(int number) : value(static_cast<uint8_t>(number)) {}
  uint8_t value;
};

// A class C with the one method `static void m(int, Object)`.
class Sample {
 public:
  Sample(uint16_t version, uint16_t max_locals) : code_{.max_stack = 4, .max_locals = max_locals} {
    file_ = {.major_version = version, .pool = {tags_, words_}, .this_class = PoolIndex{2}, .methods = {&method_, 1}};
  }

  Sample& code(std::initializer_list<Byte> bytes, int times = 1) { return append(bytecode_, bytes, times); }
  Sample& stack_map(std::initializer_list<Byte> bytes, int times = 1) { return append(stack_map_, bytes, times); }
  Sample& handler(Handler handler, size_t times = 1) {
    handlers_.insert(handlers_.end(), times, handler);
    code_.handlers = handlers_;
    return *this;
  }

  std::string verdict() {
    InventedHierarchy hierarchy;
    Checked<void> result = verify_bytecode(file_, hierarchy);
    return result.ok() ? "ok" : result.failure().message;
  }

  // One letter per slot: L for a reference.
  std::string references_at(Bci bci) {
    Arena arena;
    const ReferenceMap map = reference_map_at(file_.pool, method_, bci, arena);
    if (map.ambiguous) return "ambiguous";
    std::string letters(code_.max_locals + map.stack_depth, '-');
    map.references.for_each([&](size_t slot) { letters.at(slot) = 'L'; });
    return letters;
  }

 private:
  Sample& append(std::vector<uint8_t>& to, std::initializer_list<Byte> bytes, int times) {
    for (int count = 0; count < times; ++count) {
      for (const Byte byte : bytes) to.push_back(byte.value);
    }
    code_.bytecode = bytecode_;
    code_.stack_map_table = stack_map_;
    return *this;
  }

  std::array<Tag, 3> tags_{Tag::Unusable, Tag::Utf8, Tag::Class};
  std::array<uint32_t, 3> words_{0, Symbol::intern("C").id(), 1};
  std::vector<uint8_t> bytecode_, stack_map_;
  std::vector<Handler> handlers_;
  Code code_;
  MethodInfo method_{{AccessFlags::kStatic}, Symbol::intern("m"), Symbol::intern("(ILjava/lang/Object;)V"), &code_};
  ClassFile file_;
};

TEST(VerifyError, ShowsTheInstructionAndBothFrames) {
  EXPECT_EQ(Sample(61, 2).code({fconst_0, iload_0, iadd, return_}).verdict(),
            "Bad type on operand stack: float is not int\n"
            "  Stage:    3, bytecode (type checking)\n"
            "  Location: C.m(ILjava/lang/Object;)V @2: iadd\n"
            "  Expected: locals [int, java/lang/Object], stack [int, int]\n"
            "  Actual:   locals [int, java/lang/Object], stack [float, int]");
  EXPECT_EQ(Sample(49, 3).code({iload_0, ifeq, 0, 5, iconst_0, istore_2, iload, 2, return_}).verdict(),
            "Bad local variable type: local 2 is top, not int\n"
            "  Stage:    3, bytecode (type inference)\n"
            "  Location: C.m(ILjava/lang/Object;)V @6: iload 2\n"
            "  Expected: locals [int, java/lang/Object, int], stack []\n"
            "  Actual:   locals [int, java/lang/Object], stack []");
  EXPECT_EQ(Sample(61, 2).code({lconst_0, goto_, 0, 3, return_}).stack_map({0, 1, 4}).verdict(),
            "Inconsistent stack map frame at branch target 4\n"
            "  Stage:    3, bytecode (type checking)\n"
            "  Location: C.m(ILjava/lang/Object;)V @1: goto 4\n"
            "  Expected: locals [int, java/lang/Object], stack []\n"
            "  Actual:   locals [int, java/lang/Object], stack [long, -]");
}

TEST(Verifier, TellsTheFrameBeforeEachInstruction) {
  static std::string stacks;
  listen<VerifierStep>([](const VerifierStep& step) { stacks += to_text(step.frame.stack); });
  EXPECT_EQ(Sample(61, 2).code({iload_0, i2l, return_}).verdict(), "ok");
  Listeners<VerifierStep>::all->clear();
  EXPECT_EQ(stacks, "[][int][long, -]");
}

TEST(Verifier, OnlyVersion50FallsBackToInference) {
  EXPECT_EQ(Sample(50, 2).code({goto_, 0, 3, return_}).verdict(), "ok");
  EXPECT_THAT(Sample(51, 2).code({goto_, 0, 3, return_}).verdict(), StartsWith("Expecting a stack map frame"));
}

TEST(ReferenceMap, HandlerSeesTheLocalsBeforeEachInstructionThatItCovers) {
  const auto at_handler = [](uint16_t end) {
    return Sample(49, 2).code({iconst_0, istore_1, return_, athrow}).handler({0, end, 3}).references_at(3);
  };
  EXPECT_EQ(at_handler(2), "-LL");
  EXPECT_EQ(at_handler(3), "--L");
}

TEST(ReferenceMap, FollowsLoopsShufflesAndWideValues) {
  EXPECT_EQ(Sample(49, 2).code({nop, lconst_0, lstore_0, goto_, -1, -3}).references_at(1), "--");
  EXPECT_EQ(Sample(49, 2).code({lconst_0, new_, 0, 2, dup_x2, return_}).references_at(5), "-LL--L");
  EXPECT_EQ(Sample(49, 2).code({jsr, 0, 4, return_, astore_0, ret, 0}).references_at(3), "ambiguous");
}

TEST(ReferenceMap, GivesUpWhereFramesWouldTakeTooMuchMemory) {
  EXPECT_EQ(Sample(49, 2).code({goto_, 0, 3}, 20000).code({return_}).references_at(60000), "-L");
  EXPECT_EQ(Sample(49, 65535).code({goto_, 0, 3}, 20000).code({return_}).references_at(60000), "ambiguous");
}

// Ends the process, with the verdict on stderr. It may grow by 400 MB and run for a minute.
void verify_under_caps(Sample& sample) {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * getpagesize() + (400 << 20);
  const rlimit memory{bytes, bytes};
  const rlimit seconds{60, 60};
  KILN_CHECK(setrlimit(RLIMIT_AS, &memory) == 0 && setrlimit(RLIMIT_CPU, &seconds) == 0);
  std::fputs(sample.verdict().c_str(), stderr);
  std::_Exit(0);
}

void expect_under_caps(Sample& sample, const char* verdict) {
  EXPECT_EXIT(verify_under_caps(sample), testing::ExitedWithCode(0), verdict);
}

TEST(VerifierLimits, TooManySlotsInFrames) {
  const std::initializer_list<Byte> use_last_local{iconst_0, wide, istore, 0xff, 0xfe};
  expect_under_caps(Sample(49, 65535).code(use_last_local).code({goto_, 0, 3}, 20000).code({return_}),
                    "^Method is too complex");
  // One frame of 65,000 locals, and then 2,000 that each chop a local and append it again.
  expect_under_caps(Sample(61, 65535)
                        .code({nop}, 5000)
                        .code({return_})
                        .stack_map({0x0f, 0xa1, 255, 0, 0, 0xfd, 0xe8})
                        .stack_map({0}, 65000 + 2)
                        .stack_map({250, 0, 0, 252, 0, 0, 0}, 2000),
                    "^Method is too complex");
}

TEST(VerifierLimits, TooMuchWork) {
  for (const uint16_t version : {49, 61}) {
    expect_under_caps(Sample(version, 2)
                          .code({iconst_0, istore_0}, 30000)
                          .code({return_, athrow})
                          .handler({0, 60000, 60001}, 65535)
                          .stack_map({0, 1, 247, 0xea, 0x61, 0}),
                      "^Class is too complex");
  }
}

// Would take 10^9 steps if each store looked at each handler.
TEST(VerifierLimits, TheLongestMethodFullOfHandlersIsWithinThem) {
  Sample sample(49, 2);
  sample.code({iconst_0, istore_0}, 32766).code({return_, athrow});
  for (uint16_t start = 0; start < 65532; start += 2) sample.handler({start, static_cast<uint16_t>(start + 2), 65533});
  expect_under_caps(sample, "^ok$");
  EXPECT_EQ(sample.references_at(65533), "-LL");
}

}  // namespace
}  // namespace kiln::classfile
