#include "assets/import/fbx_records.h"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>

#include "assets/import/bytes.h"
#include "assets/import/words.h"
#include "core/limits.h"

namespace airlight::imported {
namespace {

constexpr std::size_t headerBytes = 27, deepest = 64;
// Deflate shrinks nothing further than this.
constexpr std::size_t bestDeflateRatio = 1032;
constexpr std::string_view nameThenClass("\0\1", 2);

/// Takes an array whose type has been read, and returns the bytes of its values.
std::string unpackArray(char type, std::string_view& rest) {
    const std::size_t count = take<std::uint32_t>(rest);
    const bool deflated = take<std::uint32_t>(rest) != 0;
    const std::string_view stored = takeBytes(rest, take<std::uint32_t>(rest));
    const std::size_t width = type == 'd' || type == 'l' ? 8 : type == 'f' || type == 'i' ? 4 : 1;
    if (count * width > (deflated ? bestDeflateRatio : 1) * stored.size())
        reject("it is damaged: an array cannot hold its {} values", count);
    limits::require(count, 3 * limits::meshElements, "values in an array");
    if (!deflated || count == 0) return std::string(stored.substr(0, count * width));
    std::string plain(count * width, '\0');
    uLongf size = plain.size();
    const int outcome = uncompress(reinterpret_cast<Bytef*>(plain.data()), &size,
                                   reinterpret_cast<const Bytef*>(stored.data()), stored.size());
    if (outcome == Z_MEM_ERROR) throw std::bad_alloc();
    if (outcome != Z_OK || size != plain.size()) reject("a compressed array is damaged");
    return plain;
}

std::string_view takeBinaryValue(std::string_view& rest) {
    const std::string_view start = rest;
    const char type = take<char>(rest);
    if (const std::size_t scalar = std::string_view("CBYIFDL").find(type); scalar != std::string_view::npos) {
        takeBytes(rest, std::array{1, 1, 2, 4, 4, 8, 8}.at(scalar));
    } else if (type == 'S' || type == 'R') {
        takeBytes(rest, take<std::uint32_t>(rest));
    } else {
        // assimp would drop the mesh of a damaged array, and say nothing.
        unpackArray(type, rest);
    }
    return start.substr(0, start.size() - rest.size());
}

/// A brace, a quoted string, a name with its colon, or a bare value. Empty at the end.
std::string_view takeToken(std::string_view& rest) {
    while (!rest.empty() && (static_cast<unsigned char>(rest[0]) <= ' ' || rest[0] == ',' || rest[0] == ';'))
        rest[0] == ';' ? takeLine(rest) : takeBytes(rest, 1);
    if (rest.empty()) return {};
    if (rest[0] == '{' || rest[0] == '}') return takeBytes(rest, 1);
    const std::size_t end = rest[0] == '"' ? rest.find('"', 1) : rest.find_first_of(" \t\r\n,;{}:");
    if (end == std::string_view::npos) reject("it is cut short");
    return takeBytes(rest, rest[end] == '"' || rest[end] == ':' ? end + 1 : end);
}

void readText(std::string_view& rest, FbxRecord& parent, std::size_t depth) {
    limits::require(depth, deepest, "levels of records");
    for (std::string_view token = takeToken(rest); token != "}" || depth == 0; token = takeToken(rest)) {
        if (token.empty() && depth == 0) return;
        if (token.empty()) reject("it is cut short");
        if (token.ends_with(':')) {
            FbxRecord& record = parent.children.emplace_back(token.substr(0, token.size() - 1));
            // The numbers of an array stay one value.
            if (record.name == "a") record.values.push_back(trimmed(takeBytes(rest, rest.find('}'))));
        } else if (parent.children.empty() || token == "}") {
            reject("it is damaged, or is no FBX file");
        } else if (token == "{") {
            parent.children.back().hasBody = true;
            readText(rest, parent.children.back(), depth + 1);
        } else {
            parent.children.back().values.push_back(token);
        }
    }
}

void writeText(const FbxRecord& record, std::string& out) {
    fmt::format_to(std::back_inserter(out), "{}: {}{}\n", record.name, fmt::join(record.values, ", "),
                   record.hasBody ? " {" : "");
    for (const FbxRecord& child : record.children) writeText(child, out);
    if (record.hasBody) out += "}\n";
}

std::vector<double> binaryArray(std::string_view value) {
    const char type = take<char>(value);
    if (type != 'd' && type != 'f') return {};
    const std::string plain = unpackArray(type, value);
    value = plain;
    std::vector<double> numbers;
    while (!value.empty()) numbers.push_back(type == 'd' ? take<double>(value) : take<float>(value));
    return numbers;
}

}  // namespace

FbxRecord* FbxRecord::child(std::string_view childName) {
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? nullptr : &*found;
}

FbxFile::FbxFile(std::string_view bytes) : bytes_(bytes), binary_(bytes.starts_with("Kaydara FBX Binary")) {
    if (binary_) {
        takeBytes(bytes, headerBytes - 4);
        version = take<std::int32_t>(bytes);
        while (readBinary(bytes, root, 0)) continue;
        return;
    }
    readText(bytes, root, 0);
    if (!root.children.empty() && !root.children.back().hasBody && root.children.back().values.empty())
        reject("it is cut short");
    FbxRecord* header = root.child("FBXHeaderExtension");
    if (const FbxRecord* record = header != nullptr ? header->child("FBXVersion") : nullptr)
        version = static_cast<int>(id(*record, 0));
}

bool FbxFile::readBinary(std::string_view& rest, FbxRecord& parent, std::size_t depth) const {
    limits::require(depth, deepest, "levels of records");
    const auto offset = [&] { return offsetBytes() == 8 ? take<std::uint64_t>(rest) : take<std::uint32_t>(rest); };
    const std::size_t end = offset(), count = offset(), length = offset();
    const std::string_view name = takeBytes(rest, take<std::uint8_t>(rest));
    if (end == 0) return false;
    if (end > bytes_.size()) reject("it is cut short");
    FbxRecord& record = parent.children.emplace_back(name);
    std::string_view values = takeBytes(rest, length);
    while (record.values.size() < count) record.values.push_back(takeBinaryValue(values));
    const auto position = [&] { return bytes_.size() - rest.size(); };
    record.hasBody = position() < end;
    while (position() < end && readBinary(rest, record, depth + 1)) continue;
    if (position() != end) reject("it is damaged in its \"{}\" record", printable(name));
    return true;
}

std::string_view FbxFile::text(const FbxRecord& record, std::size_t index) const {
    if (index >= record.values.size()) return {};
    const std::string_view value = record.values[index];
    if (binary_) return value.starts_with('S') ? value.substr(5) : "";
    return value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
}

std::int64_t FbxFile::id(const FbxRecord& record, std::size_t index) const {
    if (index >= record.values.size()) return 0;
    std::string_view value = record.values[index];
    std::int64_t number = 0;
    if (binary_) {
        const char type = take<char>(value);
        if (type == 'L') return take<std::int64_t>(value);
        return type == 'I' ? take<std::int32_t>(value) : 0;
    }
    std::from_chars(value.begin(), value.end(), number);
    return number;
}

double FbxFile::number(const FbxRecord& record, std::size_t index) const {
    if (index >= record.values.size()) return 0;
    std::string_view value = record.values[index];
    if (!binary_) return numberIn(value).value_or(0);
    const char type = take<char>(value);
    if (type == 'D') return take<double>(value);
    return type == 'F' ? take<float>(value) : static_cast<double>(id(record, index));
}

std::vector<double> FbxFile::array(const FbxRecord& record) const {
    if (binary_) return record.values.empty() ? std::vector<double>() : binaryArray(record.values[0]);
    std::vector<double> numbers;
    if (record.children.empty() || record.children[0].name != "a") return numbers;
    std::string list(record.children[0].values[0]);
    std::ranges::replace(list, ',', ' ');
    for (std::string_view rest = trimmed(list); !rest.empty();) numbers.push_back(takeNumber(rest));
    return numbers;
}

std::string FbxFile::nameOf(const FbxRecord& object) const {
    const std::string_view whole = text(object, 1);
    if (binary_) return std::string(whole.substr(0, whole.find(nameThenClass)));
    const std::size_t colons = whole.find("::");
    return std::string(colons == std::string_view::npos ? whole : whole.substr(colons + 2));
}

void FbxFile::rename(FbxRecord& object, const std::string& name) {
    if (object.values.size() < 2) reject("it is damaged: an object has no name");
    const std::string whole = fmt::format("{}{}{}", name, nameThenClass, object.name);
    object.values[1] = changes_.emplace_back(binary_ ? "S" + bytesOf(static_cast<std::uint32_t>(whole.size())) + whole
                                                     : fmt::format("\"{}::{}\"", object.name, name));
}

void FbxFile::setNumber(FbxRecord& record, std::size_t index, double value) {
    if (index < record.values.size())
        record.values[index] = changes_.emplace_back(binary_ ? "D" + bytesOf(value) : fmt::format("{:.9f}", value));
}

void FbxFile::setArray(FbxRecord& record, std::span<const double> values) {
    if (!binary_) {
        record.children.at(0).values = {changes_.emplace_back(fmt::format("{:.9f}", fmt::join(values, ",")))};
        return;
    }
    std::string& bytes = changes_.emplace_back("d");
    for (const std::size_t field : {values.size(), std::size_t{0}, values.size_bytes()})
        bytes += bytesOf(static_cast<std::uint32_t>(field));
    record.values = {bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes())};
}

void FbxFile::writeBinary(const FbxRecord& record, std::string& out) const {
    const std::size_t start = out.size(), width = offsetBytes();
    const auto fill = [&](std::size_t field, std::uint64_t value) {
        out.replace(start + (field * width), width, bytesOf(value), 0, width);
    };
    out.append(3 * width, '\0').append(1, static_cast<char>(record.name.size())).append(record.name);
    const std::size_t valuesStart = out.size();
    for (const std::string_view value : record.values) out += value;
    fill(1, record.values.size());
    fill(2, out.size() - valuesStart);
    for (const FbxRecord& child : record.children) writeBinary(child, out);
    if (record.hasBody) out.append((3 * width) + 1, '\0');
    fill(0, out.size());
}

std::string FbxFile::write() const {
    std::string out(binary_ ? bytes_.substr(0, headerBytes) : "; FBX\n");
    for (const FbxRecord& record : root.children) binary_ ? writeBinary(record, out) : writeText(record, out);
    if (binary_) out.append((3 * offsetBytes()) + 1, '\0');
    return out;
}

}  // namespace airlight::imported
