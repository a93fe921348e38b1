// Three numeric benchmarks in C++, to show how far compiled Java is from g++ -O2. Each prints what its Java twin
// prints, in the same order of operations: Recursion and BitSketches of tests/bench/peak, and Orbits of
// tests/bench/mixed.
//
// usage: kernels Recursion|BitSketches|Orbits

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

namespace {

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int64_t partitions(int n, int largest) {
  if (n == 0) return 1;
  if (n < 0 || largest == 0) return 0;
  return partitions(n - largest, largest) + partitions(n, largest - 1);
}

struct Towers {
  void move(int discs, int from, int to, int spare) {
    if (discs == 0) return;
    move(discs - 1, from, spare, to);
    --heights[from];
    trace = trace * 3 + ++heights[to];
    move(discs - 1, spare, to, from);
  }

  std::array<int, 3> heights{};
  uint64_t trace = 0;
};

int derangements(std::vector<int>& items, int position) {
  if (position == std::ssize(items)) return 1;
  int count = 0;
  for (int index = position; index < std::ssize(items); ++index) {
    std::swap(items[position], items[index]);
    if (items[position] != position) count += derangements(items, position + 1);
    std::swap(items[position], items[index]);
  }
  return count;
}

bool is_safe(const std::vector<int>& columns, int row, int column) {
  for (int other = 0; other < row; ++other) {
    if (columns[other] == column || std::abs(columns[other] - column) == row - other) return false;
  }
  return true;
}

int queens(std::vector<int>& columns, int row) {
  if (row == std::ssize(columns)) return 1;
  int count = 0;
  for (int column = 0; column < std::ssize(columns); ++column) {
    if (!is_safe(columns, row, column)) continue;
    columns[row] = column;
    count += queens(columns, row + 1);
  }
  return count;
}

void recursion() {
  uint64_t numbers = 0;
  uint64_t moves = 0;
  uint64_t searches = 0;
  for (int round = 0; round < 250; ++round) {
    const int odd = round % 2;
    numbers = numbers * 31 + fibonacci(27 + odd) + partitions(42 + odd, 30);
    Towers towers{{18, 0, 0}};
    towers.move(18, 0, 1 + odd, 2 - odd);
    moves = moves * 31 + towers.trace;
    std::vector<int> items{0, 1, 2, 3, 4, 5, 6, 7, 8 + odd};
    std::vector<int> columns(8 + odd);
    searches = searches * 31 + derangements(items, 0) + queens(columns, 0);
  }
  std::printf("numbers %ld\nmoves %ld\nsearches %ld\n", static_cast<int64_t>(numbers), static_cast<int64_t>(moves),
              static_cast<int64_t>(searches));
}

void bit_sketches() {
  std::array<uint32_t, 256> crc_table{};
  for (uint32_t index = 0; index < crc_table.size(); ++index) {
    uint32_t entry = index;
    for (int bit = 0; bit < 8; ++bit) entry = (entry & 1) != 0 ? (entry >> 1) ^ 0xedb88320 : entry >> 1;
    crc_table[index] = entry;
  }
  std::vector<uint64_t> bloom(1 << 12);
  std::vector<int8_t> ranks(1 << 10);
  uint64_t state = 0x123456789abcdef1;
  uint64_t folded = 0;
  int64_t repeats = 0;
  int64_t ones = 0;
  uint32_t crc = ~0U;
  for (uint64_t count = 0; count < uint64_t{2200} * 30'000; ++count) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    const auto key = static_cast<uint32_t>(state >> 44);
    for (int shift = 0; shift < 24; shift += 8) crc = (crc >> 8) ^ crc_table[(crc ^ (key >> shift)) & 0xff];

    uint64_t hash = (key + uint64_t{1}) * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 31)) * 0xd1342543de82ef95;
    hash ^= hash >> 29;
    bool present = true;
    for (int probe = 0; probe < 3; ++probe) {
      const uint64_t bit = (hash >> (probe * 18)) & ((1 << 18) - 1);
      present &= (bloom[bit / 64] >> (bit % 64) & 1) != 0;
      bloom[bit / 64] |= uint64_t{1} << (bit % 64);
    }
    repeats += present ? 1 : 0;
    bloom[count * 5 & (bloom.size() - 1)] &= state;

    int8_t& best = ranks[hash & (ranks.size() - 1)];
    if (const int rank = std::countl_zero(hash) + 1; rank > best) best = static_cast<int8_t>(rank);
    ones += std::popcount(hash ^ state) + std::countr_zero(hash);
    folded = std::rotl(folded, 7) ^ (__builtin_bswap64(hash) + std::bit_floor(key));
  }
  int rank_sum = 0;
  for (const int8_t rank : ranks) rank_sum += rank;
  std::printf("crc %x\nrepeats %ld ranks %d\nbits %ld %lx\n", ~crc, repeats, rank_sum, ones, folded);
}

// java.util.Random.nextDouble(), as its documentation specifies it.
double next_double(uint64_t& seed) {
  const auto next = [&](int bits) {
    return (seed = (seed * 0x5deece66d + 11) & ((uint64_t{1} << 48) - 1)) >> (48 - bits);
  };
  const uint64_t high = next(26);
  return std::ldexp(static_cast<double>((high << 27) + next(27)), -53);
}

void orbits() {
  struct Body {
    std::array<double, 3> place{}, speed{};
    double mass = 0;
  };
  constexpr double kStep = 0.001;
  uint64_t seed = 5 ^ 0x5deece66d;
  std::vector<Body> bodies(200);
  for (Body& body : bodies)
    body = {{next_double(seed), next_double(seed), next_double(seed)}, {}, next_double(seed) / 100};
  for (int round = 0; round < 9000; ++round) {
    for (auto a = bodies.begin(); a != bodies.end(); ++a) {
      for (auto b = a + 1; b != bodies.end(); ++b) {
        const double dx = a->place[0] - b->place[0];
        const double dy = a->place[1] - b->place[1];
        const double dz = a->place[2] - b->place[2];
        const double squared = dx * dx + dy * dy + dz * dz + 0.01;
        const double pull = kStep / (squared * std::sqrt(squared));
        a->speed = {a->speed[0] - dx * b->mass * pull, a->speed[1] - dy * b->mass * pull,
                    a->speed[2] - dz * b->mass * pull};
        b->speed = {b->speed[0] + dx * a->mass * pull, b->speed[1] + dy * a->mass * pull,
                    b->speed[2] + dz * a->mass * pull};
      }
    }
    for (Body& body : bodies) {
      for (int axis = 0; axis < 3; ++axis) body.place[axis] += kStep * body.speed[axis];
    }
  }
  std::printf("%.17g %.17g\n", bodies.front().place[0], bodies.back().speed[2]);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc == 2 ? argv[1] : "";
  if (name == "Recursion") {
    recursion();
  } else if (name == "BitSketches") {
    bit_sketches();
  } else if (name == "Orbits") {
    orbits();
  } else {
    std::fputs("usage: kernels Recursion|BitSketches|Orbits\n", stderr);
    return 2;
  }
}
