#include "diagnostics/explorer/marking_excerpt.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "diagnostics/explorer/listeners.h"
#include "model/library_layout.h"

namespace kiln::explorer {
namespace {

constexpr size_t kMostObjects = 40;
constexpr size_t kMostOfOneClass = 14;  // so that one long list does not crowd out all else
constexpr size_t kMostGarbage = 8;
constexpr size_t kNeighbourhood = 256;  // bytes on either side

using Kind = MarkingTrace::Kind;

const Class* mirrored_by(Object& object) {
  return object.klass().instance_kind == InstanceKind::Mirror ? object.field<Class*>(library_layout.mirror_class)
                                                              : nullptr;
}

std::string simple_name(const Class& klass) {
  if (klass.is_array()) return simple_name(*klass.component) + "[]";
  const std::string_view name = klass.name.view();
  return std::string(name.substr(name.rfind('/') + 1));
}

std::string label_of(Object& object) {
  const Class* mirrored = mirrored_by(object);
  return mirrored == nullptr ? simple_name(object.klass()) : concat("class ", simple_name(*mirrored));
}

// Something to tell the object from others of its class: its length, or its first int or letter.
std::string hint_for(Object& object) {
  if (object.klass().is_array()) return concat("length ", static_cast<Array&>(object).length);
  if (!is_own(object.klass())) return "";
  for (const Field& field : object.klass().fields) {
    if (field.access.is_static()) continue;
    if (field.type == BasicType::Int) return concat(field.name, " = ", object.field<int32_t>(field.offset));
    if (field.type != BasicType::Char) continue;
    const uint16_t letter = object.field<uint16_t>(field.offset);
    if (letter >= ' ' && letter <= '~') return concat(field.name, " = '", static_cast<char>(letter), '\'');
  }
  return "";
}

// Empty if the program has overwritten the field since it was scanned.
std::string field_between(Object& holder, const Object* target) {
  if (holder.klass().instance_kind == InstanceKind::ReferenceArray) {
    const std::span<Compressed> elements = static_cast<Array&>(holder).elements<Compressed>();
    const auto element = std::ranges::find(elements, compress(target));
    return element == elements.end() ? "" : concat('[', element - elements.begin(), ']');
  }
  const Class* mirrored = mirrored_by(holder);
  for (const Field& field : mirrored == nullptr ? std::span<Field>() : mirrored->fields) {
    if (!field.access.is_static() || field.type != BasicType::Reference) continue;
    if (expand(*pointer_to<Compressed>(field.static_address())) == target) return concat("static ", field.name);
  }
  for (const Class* klass = &holder.klass(); klass != nullptr; klass = klass->super) {
    for (const Field& field : klass->fields) {
      if (field.access.is_static() || field.type != BasicType::Reference) continue;
      if (holder.reference(field.offset) == target) return concat(field.name);
    }
  }
  return "";
}

Json describe(Object& object, std::string_view state, bool is_lost, Json edges) {
  return Json::object({{"label", label_of(object)},
                       {"hint", hint_for(object)},
                       {"isOwn", is_own(object.klass().element())},
                       {"state", state},
                       {"isLost", is_lost},
                       {"edges", std::move(edges)}});
}

Json edge(Object& holder, const Object* target, size_t place) {
  return Json::object({{"to", place}, {"field", field_between(holder, target)}});
}

}  // namespace

MarkingExcerpt::MarkingExcerpt(const MarkingTrace& trace, const gc::MarkingEnded& end) : trace_(trace) {
  choose(true, kMostObjects / 2);
  loses_objects_ = !shown_.empty();
  choose(false, kMostObjects);
  for (const Index index : shown_) {
    const Object& object = *trace.objects[index].object;
    if (is_own_object(object)) add_garbage_near(object, end);
  }
}

bool MarkingExcerpt::is_own_object(const Object& object) {
  const auto [entry, is_new] = own_classes_.try_emplace(&object.klass());
  if (is_new) entry->second = is_own(object.klass().element());
  return entry->second;
}

void MarkingExcerpt::choose(bool lost, size_t most_objects) {
  std::unordered_map<const Class*, size_t> counts;
  for (Index index = 0; index != trace_.objects.size() && shown_.size() < most_objects; ++index) {
    const MarkingTrace::Traced& traced = trace_.objects[index];
    if (!traced.was_white || traced.is_lost != lost || !is_own_object(*traced.object)) continue;
    size_t& count = counts[&traced.object->klass()];
    if (count < kMostOfOneClass && add_with_finders(index, most_objects)) ++count;
  }
}

// Adds nothing if they do not all fit.
bool MarkingExcerpt::add_with_finders(Index object, size_t most_objects) {
  const size_t before = shown_.size();
  const auto add = [&](Index index) {
    if (index != MarkingTrace::kNone && std::ranges::count(shown_, index) == 0) shown_.push_back(index);
  };
  add(object);
  for (size_t next = before; next < shown_.size() && shown_.size() <= most_objects; ++next) {
    const MarkingTrace::Traced& traced = trace_.objects[shown_[next]];
    add(traced.finder);
    add(traced.unaided_finder);
  }
  if (shown_.size() > most_objects) shown_.resize(before);
  return shown_.size() != before;
}

// The marker never meets garbage, but objects that were made together lie together.
void MarkingExcerpt::add_garbage_near(const Object& neighbour, const gc::MarkingEnded& end) {
  const uintptr_t middle = address_of(&neighbour);
  for (uintptr_t address = middle - kNeighbourhood; address < middle + kNeighbourhood; address += kObjectAlignment) {
    Object* object = end.white_object_at(address);
    if (object == nullptr || garbage_.size() == kMostGarbage || !is_own_object(*object)) continue;
    if (std::ranges::count(garbage_, object) == 0) garbage_.push_back(object);
  }
}

std::optional<size_t> MarkingExcerpt::place_of(const Object* object) const {
  const auto live = std::ranges::find(shown_, object, [&](Index index) { return trace_.objects[index].object; });
  if (live != shown_.end()) return live - shown_.begin();
  const auto dead = std::ranges::find(garbage_, object);
  if (dead != garbage_.end()) return shown_.size() + (dead - garbage_.begin());
  return std::nullopt;
}

Json MarkingExcerpt::garbage_edges(Object& holder) const {
  std::vector<Json> edges;
  for (const uint32_t offset : holder.klass().reference_offsets) {
    const Object* target = holder.reference(offset);
    if (const std::optional<size_t> place = place_of(target)) edges.push_back(edge(holder, target, *place));
  }
  return edges;
}

Json MarkingExcerpt::objects() const {
  std::vector<Json> objects;
  for (const Index index : shown_) {
    const MarkingTrace::Traced& traced = trace_.objects[index];
    objects.push_back(
        describe(*traced.object, traced.was_white ? "marked" : "old", traced.is_lost, std::vector<Json>()));
  }
  for (Object* object : garbage_) objects.push_back(describe(*object, "garbage", false, garbage_edges(*object)));
  return objects;
}

// A step that repeats an earlier one changes no colour, and is left out. A long array has thousands of those.
Json MarkingExcerpt::steps() const {
  std::unordered_map<Index, size_t> places;
  for (const Index index : shown_) places.emplace(index, places.size());

  std::vector<Json> steps;
  std::set<std::tuple<Kind, bool, Index, Index>> told;
  for (const MarkingTrace::Step& step : trace_.steps) {
    const auto place = places.find(step.object);
    if (place == places.end() || (step.kind == Kind::Edge && !places.contains(step.holder))) continue;
    const bool is_rescan = step.is_rescan && (step.kind == Kind::Scan || step.kind == Kind::Edge);
    if (!told.emplace(step.kind, is_rescan, step.object, step.holder).second) continue;

    constexpr std::string_view kKindNames[] = {"root", "hit", "scan", "edge"};
    const bool is_edge = step.kind == Kind::Edge;
    const std::string note =
        is_edge ? field_between(*trace_.objects[step.holder].object, trace_.objects[step.object].object)
                : std::string(step.kind == Kind::Root ? step.source : "");
    steps.push_back(Json::object({{"kind", kKindNames[static_cast<size_t>(step.kind)]},
                                  {"object", place->second},
                                  {"holder", is_edge ? Json(places.at(step.holder)) : Json()},
                                  {"isRescan", is_rescan},
                                  {"note", note}}));
  }
  return steps;
}

}  // namespace kiln::explorer
