#include "core/record.h"

#include <algorithm>
#include <cmath>

#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

void requireReachable(std::string_view header, std::size_t present, std::size_t index) {
    if (index > present) reject("the scene has {} [[{}]], so the next one is number {}", present, header, present);
}

}  // namespace

void rejectUnnumbered(std::string_view header, const Field& list) {
    // Only lists hold lists.
    std::string example;
    for (const std::string& part : split(header, '.')) example += part + ".0.";
    reject("[[{}]] needs a number and a key, as in {}{}", header, example, list.children.table->front().key);
}

std::string headerOf(std::string_view dottedKey) {
    std::string header;
    for (const std::string& part : split(dottedKey, '.')) {
        if (!parseNumber(part)) header = joinKey(header, part);
    }
    return header;
}

void Record::set(const Field& field, const Value& given) const {
    if (field.nested()) reject("this is a table, so name one of its keys");
    const Value value = conform(field, given);
    field.set(object, value);
    // A key may be the rival of several, as lumens is.
    for (const Field& other : *table) {
        if (value.index() != 0 && (other.key == field.rivalKey || other.rivalKey == field.key))
            other.set(object, other.initial);
    }
}

bool Record::applies(const Field& field) const {
    if (field.switchKey.empty()) return true;
    const Value chosen = get(field.switchKey);
    const auto* name = std::get_if<std::string>(&chosen);
    return name == nullptr || std::ranges::find(field.enablers, *name) != field.enablers.end();
}

Record Record::child(const Field& nested, std::size_t index) const {
    const std::size_t present = count(nested);
    requireReachable(nested.key, present, index);
    if (index == present) nested.children.append(object);
    return {nested.children.table, nested.children.at(object, index)};
}

Slot reach(Record root, std::string_view dottedKey) {
    const std::vector<std::string> parts = split(dottedKey, '.');
    std::string header;
    for (auto part = parts.begin();; ++part) {
        const Field& field = findField(*root.table, *part);
        if (part + 1 == parts.end()) return {root, &field};
        if (!field.nested()) reject("\"{}\" is a value and has no keys of its own", field.key);
        header = joinKey(header, field.key);
        double index = 0;
        if (field.kind == FieldKind::List) {
            index = parseNumber(*++part).value_or(-1);
            if (!(index >= 0 && index < 1e9) || index != std::floor(index) || part + 1 == parts.end()) {
                rejectUnnumbered(header, field);
            }
            requireReachable(header, root.count(field), static_cast<std::size_t>(index));
        }
        root = root.child(field, static_cast<std::size_t>(index));
    }
}

std::string joinKey(std::string_view prefix, std::string_view key) {
    return prefix.empty() ? std::string(key) : fmt::format("{}.{}", prefix, key);
}

std::string childKey(std::string_view prefix, const Field& nested, std::size_t index) {
    const std::string key = joinKey(prefix, nested.key);
    return nested.kind == FieldKind::List ? joinKey(key, std::to_string(index)) : key;
}

void forEachValue(Record root, const std::function<void(const Slot&, const std::string&)>& visit,
                  std::string_view prefix) {
    for (const Field& field : *root.table) {
        if (!field.nested()) {
            visit({root, &field}, joinKey(prefix, field.key));
            continue;
        }
        for (std::size_t index = 0; index < root.count(field); ++index) {
            forEachValue(root.child(field, index), visit, childKey(prefix, field, index));
        }
    }
}

}  // namespace airlight
