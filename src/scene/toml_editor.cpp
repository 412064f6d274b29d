#include "scene/toml_editor.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/failure.h"
#include "core/record.h"
#include "core/text.h"

namespace airlight {
namespace {

/// A name or a path may hold bytes that TOML cannot.
toml::table parseEdited(const std::string& text) try {
    return toml::parse(text);
} catch (const toml::parse_error& error) {
    reject("the scene cannot be written as TOML: {}", error.description());
}

using Parts = std::span<const std::string>;

/// Parsed text that knows where its nodes are. Any edit of the text ends its use.
class Layout {
public:
    explicit Layout(const std::string& text) : root(parseEdited(text)), text_(text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n') lineStarts_.push_back(i + 1);
        }
    }

    /// Columns count code points.
    std::size_t offsetOf(toml::source_position position) const {
        std::size_t offset = lineStarts_.at(position.line - 1);
        for (std::size_t column = 1; column < position.column && offset < text_.size(); ++column) {
            ++offset;
            while ((static_cast<unsigned char>(text_[offset]) & 0xC0U) == 0x80U) ++offset;
        }
        return offset;
    }
    std::size_t beginOf(const toml::node& node) const { return offsetOf(node.source().begin); }

    std::size_t endOf(const toml::node& node) const {
        std::size_t end = offsetOf(node.source().end);
        // The parser lets a table or list run on past its bracket.
        if (node.is_table() || node.is_array()) end = text_.find_last_of(node.is_table() ? '}' : ']', end - 1) + 1;
        return end;
    }

    std::size_t lineStart(std::size_t offset) const {
        return *std::prev(std::ranges::upper_bound(lineStarts_, offset));
    }
    std::size_t nextLine(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size() - 1) + 1; }

    /// The root, and then as many nodes along the key as exist.
    std::vector<const toml::node*> trail(Parts parts) const {
        std::vector<const toml::node*> nodes{&root};
        for (const std::string& part : parts) {
            const toml::node* last = nodes.back();
            const toml::node* next =
                last->is_array() ? last->as_array()->get(std::stoul(part)) : last->as_table()->get(part);
            if (next == nullptr) break;
            nodes.push_back(next);
        }
        return nodes;
    }

    /// A key in quotes, which may hold dots, is one part.
    std::vector<std::string> partsOf(const std::string& key) const {
        std::vector<std::string> parts = split(key, '.');
        const std::vector<const toml::node*> nodes = trail(parts);
        for (std::size_t depth = 0; depth < std::min(nodes.size(), parts.size()); ++depth) {
            const std::string rest = fmt::format("{}", fmt::join(Parts(parts).subspan(depth), "."));
            if (!nodes[depth]->is_table() || !nodes[depth]->as_table()->contains(rest)) continue;
            parts.resize(depth);
            parts.push_back(rest);
        }
        return parts;
    }

    bool isInline(const toml::node& node) const {
        return node.is_table() && &node != &root && text_[beginOf(node)] == '{';
    }

    /// Whether [headers] define it, for itself or only for its children.
    bool isHeaded(const toml::node& node) const {
        if (node.is_array()) return node.is_array_of_tables() && isHeaded(node.as_array()->front());
        return node.is_table() && text_[beginOf(node)] == '[';
    }

    bool hasOwnHeader(const toml::node& node) const {
        return node.is_table() && &node != &root && isHeaded(node) &&
               std::ranges::none_of(children(node), [&](const toml::node* child) {
                   return isHeaded(*child) && beginOf(*child) == beginOf(node);
               });
    }

    /// Whether it is written as one `key = value`.
    bool isValue(const toml::node& node) const {
        return &node != &root && !isHeaded(node) && (!node.is_table() || isInline(node));
    }

    static std::vector<const toml::node*> children(const toml::node& node) {
        std::vector<const toml::node*> found;
        if (const toml::table* table = node.as_table()) {
            for (const auto& entry : *table) found.push_back(&entry.second);
        } else if (const toml::array* list = node.as_array()) {
            for (const toml::node& element : *list) found.push_back(&element);
        }
        return found;
    }

    /// Just past the last value of a table, or its header. `deep` takes in the sections of its children.
    std::size_t contentEnd(const toml::node& node, bool deep) const {
        std::size_t end = hasOwnHeader(node) ? beginOf(node) : 0;
        for (const toml::node* child : children(node)) {
            if (isValue(*child)) {
                end = std::max(end, endOf(*child));
            } else if (deep || !isHeaded(*child)) {
                end = std::max(end, contentEnd(*child, deep));
            }
        }
        return end;
    }

    toml::table root;

private:
    const std::string& text_;
    std::vector<std::size_t> lineStarts_{0};
};

std::string joined(Parts parts) { return fmt::format("{}", fmt::join(parts, ".")); }

std::string inlineText(const TomlEntry& entry) {
    std::vector<std::string> items;
    for (const auto& [key, value] : entry.values) items.push_back(fmt::format("{} = {}", key, value));
    std::map<std::string, std::vector<std::string>> lists;
    for (const TomlEntry& child : entry.listEntries) lists[child.listKey].push_back(inlineText(child));
    for (const auto& [key, texts] : lists) items.push_back(fmt::format("{} = [{}]", key, fmt::join(texts, ", ")));
    return fmt::format("{{ {} }}", fmt::join(items, ", "));
}

std::string sectionText(const std::string& header, const TomlEntry& entry) {
    std::string text = fmt::format("\n[[{}]]\n", header);
    for (const auto& [key, value] : entry.values) text += fmt::format("{} = {}\n", key, value);
    for (const TomlEntry& child : entry.listEntries) text += sectionText(header + "." + child.listKey, child);
    return text;
}

/// Adds an item at the end of an inline table or list.
void insertItem(std::string& text, const Layout& layout, const toml::node& container, const std::string& item) {
    if (Layout::children(container).empty()) {
        text.insert(layout.beginOf(container) + 1, container.is_table() ? " " + item + " " : item);
    } else {
        text.insert(layout.contentEnd(container, false), ", " + item);
    }
}

/// Takes an item, with its key and one comma, out of an inline table or list.
void eraseItem(std::string& text, const Layout& layout, const toml::node& item, bool keyed) {
    std::size_t begin = layout.beginOf(item);
    if (keyed) begin = text.find_first_not_of(' ', text.find_last_of("{,", begin - 1) + 1);
    const std::size_t end = layout.endOf(item);
    const std::size_t next = text.find_first_not_of(" \t\n", end);
    if (text[next] == ',') {
        text.erase(begin, text.find_first_not_of(' ', next + 1) - begin);
    } else {
        if (keyed && text[text.find_last_not_of(' ', begin - 1)] == ',') begin = text.rfind(',', begin);
        text.erase(begin, end - begin);
    }
}

/// Finds the lines that make up a node. A section takes the comments that sit on it, and the blank line above.
void collectLines(const std::string& text, const Layout& layout, const toml::node& node,
                  std::map<std::size_t, std::size_t>& ranges) {
    std::size_t begin = layout.lineStart(layout.beginOf(node));
    if (layout.isValue(node)) {
        ranges[begin] = layout.nextLine(layout.endOf(node));
        return;
    }
    const bool section = layout.hasOwnHeader(node);
    if (section) {
        std::size_t above = begin;
        while (above > 0 && text[layout.lineStart(above - 1)] == '#') above = layout.lineStart(above - 1);
        // Comments that open the file are about the file.
        if (above > 0) begin = above - (above > 1 && text[above - 2] == '\n' ? 1 : 0);
        ranges[begin] = layout.nextLine(layout.contentEnd(node, false));
    }
    for (const toml::node* child : Layout::children(node)) {
        if (!section || layout.isHeaded(*child)) collectLines(text, layout, *child, ranges);
    }
}

/// By dotted key, however the text quotes and nests its parts.
void collectValues(const toml::node& node, const std::string& key, std::map<std::string, const toml::node*>& values) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, child] : *table) collectValues(child, joinKey(key, name.str()), values);
    } else if (node.is_array_of_tables()) {
        for (std::size_t i = 0; i < node.as_array()->size(); ++i)
            collectValues((*node.as_array())[i], joinKey(key, std::to_string(i)), values);
    } else {
        values[key] = &node;
    }
}

}  // namespace

TomlEditor::TomlEditor(std::string text) : text_(std::move(text)), usesCrLf_(text_.find("\r\n") != std::string::npos) {
    if (text_.starts_with("\xEF\xBB\xBF")) byteOrderMark_ = text_.substr(0, 3);
    text_.erase(0, byteOrderMark_.size());
    std::erase(text_, '\r');
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
}

std::string TomlEditor::text() const {
    return byteOrderMark_ + (usesCrLf_ ? fmt::format("{}", fmt::join(split(text_, '\n'), "\r\n")) : text_);
}

void TomlEditor::addTable(const std::string& name) { text_ += fmt::format("\n[{}]\n", name); }

void TomlEditor::set(const std::string& key, const std::string& value) {
    const Layout layout(text_);
    const std::vector<std::string> parts = layout.partsOf(key);
    const std::vector<const toml::node*> nodes = layout.trail(parts);
    if (nodes.size() > parts.size()) {
        const std::size_t begin = layout.beginOf(*nodes.back());
        text_.replace(begin, layout.endOf(*nodes.back()) - begin, value);
        return;
    }
    std::size_t depth = nodes.size() - 1;
    while (depth > 0 && !layout.isInline(*nodes[depth]) && !layout.hasOwnHeader(*nodes[depth])) --depth;
    const std::string assignment = fmt::format("{} = {}", joined(Parts(parts).subspan(depth)), value);
    if (layout.isInline(*nodes[depth])) return insertItem(text_, layout, *nodes[depth], assignment);
    if (depth == 0 && parts.size() > 1 && (nodes.size() == 1 || layout.isHeaded(*nodes[1]))) {
        addTable(parts.front());
        return set(key, value);
    }
    const std::size_t end = layout.contentEnd(*nodes[depth], false);
    text_.insert(depth == 0 && end == 0 ? 0 : layout.nextLine(end), assignment + "\n");
}

std::vector<TomlChange> TomlEditor::change(const std::vector<TomlChange>& changes) {
    const Layout layout(text_);
    std::map<std::string, const toml::node*> values;
    collectValues(layout.root, "", values);
    std::map<std::size_t, std::pair<std::size_t, std::string>> replacements;
    const auto replace = [&](const toml::node& node, const std::string& text) {
        replacements[layout.beginOf(node)] = {layout.endOf(node), text};
    };
    std::vector<TomlChange> absent;
    for (const TomlChange& each : changes) {
        if (!values.contains(each.key)) {
            absent.push_back(each);
            continue;
        }
        const toml::node& node = *values.at(each.key);
        const std::vector<const toml::node*> items = Layout::children(node);
        if (items.size() == each.items.size() && items.size() > 1) {
            for (std::size_t i = 0; i < items.size(); ++i) replace(*items[i], each.items[i]);
        } else {
            replace(node, each.items.front());
        }
        const std::string name = split(each.key, '.').back();
        if (const std::size_t at = text_.rfind(name, layout.beginOf(node));
            !each.newName.empty() && at != std::string::npos)
            replacements[at] = {at + name.size(), each.newName};
    }
    std::string changed;
    std::size_t copied = 0;
    for (const auto& [begin, replacement] : replacements) {
        changed.append(text_, copied, begin - copied).append(replacement.second);
        copied = replacement.first;
    }
    text_ = changed.append(text_, copied);
    return absent;
}

void TomlEditor::append(const std::string& listKey, const std::vector<TomlEntry>& entries) {
    const Layout layout(text_);
    std::vector<std::string> parts = split(listKey, '.');
    const std::vector<const toml::node*> nodes = layout.trail(parts);
    const toml::node& last = *nodes.back();
    std::string added;
    if (layout.isValue(last)) {
        for (const TomlEntry& entry : entries) added += (added.empty() ? "" : ", ") + inlineText(entry);
        return layout.isInline(last) ? set(listKey, "[" + added + "]") : insertItem(text_, layout, last, added);
    }
    std::erase_if(parts, [](const std::string& part) { return parseNumber(part).has_value(); });
    for (const TomlEntry& entry : entries) added += sectionText(joined(parts), entry);
    text_.insert(nodes.size() == 1 ? text_.size() : layout.nextLine(layout.contentEnd(last, true)), added);
}

void TomlEditor::remove(const std::string& key) {
    const Layout layout(text_);
    const std::vector<std::string> parts = layout.partsOf(key);
    const std::vector<const toml::node*> nodes = layout.trail(parts);
    if (nodes.size() <= parts.size()) return;
    if (std::any_of(nodes.begin(), nodes.end() - 1, [&](const toml::node* node) { return layout.isValue(*node); })) {
        if (layout.isValue(*nodes.back()))
            return eraseItem(text_, layout, *nodes.back(), !nodes[nodes.size() - 2]->is_array());
        // A table that dotted keys make goes with its last key.
        remove(key + "." + std::string(nodes.back()->as_table()->begin()->first.str()));
        return remove(key);
    }
    std::map<std::size_t, std::size_t> ranges;
    collectLines(text_, layout, *nodes.back(), ranges);
    std::for_each(ranges.rbegin(), ranges.rend(),
                  [&](const auto& range) { text_.erase(range.first, range.second - range.first); });
}

}  // namespace airlight
