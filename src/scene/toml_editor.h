// Changes TOML text in place, and leaves its comments, order and style as they are.
#pragma once

#include <string>
#include <vector>

namespace airlight {

/// A table to be written. Values are TOML text, and keys may be dotted.
struct TomlEntry {
    std::string listKey;  ///< Which of its parent's lists it is in.
    std::vector<std::pair<std::string, std::string>> values;
    std::vector<TomlEntry> listEntries;
};

struct TomlChange {
    std::string key;
    std::vector<std::string> items;  ///< The whole value, or each item of a list. A lone value takes the first.
    std::string newName;             ///< If not empty, it replaces the last part of the key.
};

/// Keys are dotted, with numbers for list entries, as in "fog.0.visibility".
class TomlEditor {
public:
    explicit TomlEditor(std::string text);

    void set(const std::string& key, const std::string& value);

    /// Makes many changes in one pass, and returns those whose keys the text lacks.
    std::vector<TomlChange> change(const std::vector<TomlChange>& changes);

    /// Adds a top-level table with no keys.
    void addTable(const std::string& name);

    void append(const std::string& listKey, const std::vector<TomlEntry>& entries);

    /// Removes a value, a table or a list entry, if it is there.
    void remove(const std::string& key);

    std::string text() const;

private:
    std::string text_, byteOrderMark_;
    bool usesCrLf_ = false;
};

}  // namespace airlight
