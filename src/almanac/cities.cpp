#include "almanac/cities.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/failure.h"
#include "core/math.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::almanac {
namespace {

struct Entry {
    City city;
    double population;
    std::string plainName;
    std::string names, aliases, whereabouts;  ///< In lower case, each between commas.
};

using Row = std::vector<std::string>;

template <class Visit>
void forEachRow(const std::string& file, std::size_t columns, const Visit& visit) {
    for (const std::string& line : split(readInstalled("libtimezonemap/ui/" + file, "libtimezonemap-data"), '\n')) {
        if (const Row row = split(line, '\t'); row.size() >= columns && !line.starts_with('#')) visit(row);
    }
}

std::string listOf(const Row& words) { return lowercase(fmt::format(",{},", fmt::join(words, ","))); }

std::vector<Entry> readEntries() {
    std::map<std::string, Row> regions;
    std::map<std::string, Row> countries;
    forEachRow("admin1Codes.txt", 3, [&](const Row& row) { regions[row[0]] = {row[1], row[2]}; });
    forEachRow("countryInfo.txt", 5, [&](const Row& row) { countries[row[0]] = {row[4], row[1], row[3]}; });
    std::vector<Entry> entries;
    forEachRow("cities15000.txt", 18, [&](const Row& row) {
        const auto number = [&](int column) { return parseNumber(row[column]).value_or(0); };
        const Row& region = regions.try_emplace(row[8] + "." + row[10], 2).first->second;
        const Row& country = countries.try_emplace(row[8], 3, row[8]).first->second;
        // The height model has -9999 at sea.
        const double altitude = row[15].empty() ? (number(16) < -500 ? 0 : number(16)) : number(15);
        const std::string name = fmt::format("{}, {}{}", row[1], region[0].empty() ? "" : region[0] + ", ", country[0]);
        entries.push_back({{name, number(4), number(5), altitude, row[17]},
                           number(14),
                           row[2],
                           listOf({row[1], row[2]}),
                           listOf({row[3]}),
                           listOf({region[0], region[1], row[10], row[8], country[0], country[1],
                                   row[8] == "GB" ? country[2] : row[8]})});
    });
    std::ranges::stable_sort(entries, std::greater(), &Entry::population);
    return entries;
}

const std::vector<Entry>& entries() {
    static const std::vector<Entry> all = readEntries();
    return all;
}

std::vector<const Entry*> matches(const Row& parts, std::string Entry::* list) {
    const auto holds = [](const std::string& words, const std::string& part) {
        return words.find(part) != std::string::npos;
    };
    std::vector<const Entry*> found;
    for (const Entry& entry : entries()) {
        if (holds(entry.*list, parts[0]) && std::all_of(parts.begin() + 1, parts.end(), [&](const std::string& part) {
                return holds(entry.whereabouts, part);
            }))
            found.push_back(&entry);
    }
    return found;
}

std::string choicesOf(const std::vector<const Entry*>& found) {
    constexpr std::size_t most = 20;
    Row lines;
    for (std::size_t i = 0; i < std::min(found.size(), most); ++i) {
        const City& city = found[i]->city;
        lines.push_back(fmt::format("\"{}\" ({:.2f}, {:.2f})", city.name, city.latitude, city.longitude));
    }
    return fmt::format("Choose from: {}", fmt::join(lines, "; "));
}

std::string remedyForUnknown(const Row& parts) {
    if (const std::vector<const Entry*> elsewhere = matches({parts[0]}, &Entry::names); !elsewhere.empty())
        return choicesOf(elsewhere);
    std::vector<std::string_view> names;
    for (const Entry& entry : entries()) names.emplace_back(entry.plainName);
    const std::string near = suggest(std::string_view(parts[0]).substr(1, parts[0].size() - 2), names);
    return (near.starts_with("Did") ? near + " " : "") +
           "For a place of under 15,000 people, give its latitude, longitude and zone";
}

}  // namespace

City findCity(std::string_view text) {
    Row parts = split(text, ',');
    for (std::string& part : parts) part = listOf({std::string(trimmed(part))});
    if (parts[0] == ",,") reject("the city's name is empty");
    std::vector<const Entry*> found = matches(parts, &Entry::names);
    // "Naples" is a town's own name, and a great city's name abroad.
    const double largest = found.empty() ? -1 : found.front()->population;
    std::vector<const Entry*> others = matches(parts, &Entry::aliases);
    std::erase_if(others, [&](const Entry* other) { return other->population <= largest; });
    found.insert(found.begin(), others.begin(), others.end());
    if (found.size() == 1) return found.front()->city;
    if (found.empty())
        throw Failure({.message = fmt::format("unknown city \"{}\"", text), .remedy = remedyForUnknown(parts)});
    throw Failure({.message = fmt::format("\"{}\" is ambiguous: {} cities have that name", text, found.size()),
                   .remedy = choicesOf(found)});
}

City nearestCity(double latitude, double longitude) {
    const Vec3 here = directionOf({longitude, latitude});
    return std::ranges::max_element(entries(), {},
                                    [&](const Entry& entry) {
                                        return glm::dot(here, directionOf({entry.city.longitude, entry.city.latitude}));
                                    })
        ->city;
}

}  // namespace airlight::almanac
