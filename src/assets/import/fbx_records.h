// The container of an FBX file, text or binary: a tree of records that can be read, changed and written again.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

namespace airlight::imported {

struct FbxRecord {
    std::string_view name;
    std::vector<std::string_view> values;  ///< As the file spells them.
    std::vector<FbxRecord> children;
    bool hasBody = false;

    /// Null if it has none.
    FbxRecord* child(std::string_view childName);
};

class FbxFile {
public:
    /// Fails unless the file is whole. `bytes` must outlive it.
    explicit FbxFile(std::string_view bytes);

    /// Empty or 0 where the record has no such value.
    std::string_view text(const FbxRecord& record, std::size_t index) const;
    double number(const FbxRecord& record, std::size_t index) const;
    std::int64_t id(const FbxRecord& record, std::size_t index) const;
    std::vector<double> array(const FbxRecord& record) const;

    /// An object's name, without its class.
    std::string nameOf(const FbxRecord& object) const;

    void rename(FbxRecord& object, const std::string& name);
    void setNumber(FbxRecord& record, std::size_t index, double value);
    void setArray(FbxRecord& record, std::span<const double> values);

    std::string write() const;

    FbxRecord root;
    int version = 0;

private:
    bool readBinary(std::string_view& rest, FbxRecord& parent, std::size_t depth) const;
    void writeBinary(const FbxRecord& record, std::string& out) const;
    std::size_t offsetBytes() const { return version >= 7500 ? 8 : 4; }

    std::string_view bytes_;
    bool binary_;
    std::deque<std::string> changes_;
};

}  // namespace airlight::imported
