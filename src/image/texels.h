// A bitmap's bytes, in memory or in a temporary file that is mapped into it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace airlight {

/// They never change, so copies share them.
class Texels {
public:
    using value_type = std::uint8_t;
    using const_iterator = const std::uint8_t*;

    Texels() = default;
    Texels(std::vector<std::uint8_t> bytes);

    /// A copy in a nameless file under $TMPDIR or /var/tmp, which takes memory only where it is read. Unset if there
    /// is no room for one.
    std::optional<Texels> mapped() const;

    /// Gives back the memory that reading a mapped copy took. It stays readable, also meanwhile on other threads.
    void evict() const;

    const_iterator begin() const { return bytes_.data(); }
    const_iterator end() const { return bytes_.data() + bytes_.size(); }
    std::size_t size() const { return bytes_.size(); }
    const std::uint8_t& operator[](std::size_t index) const { return bytes_[index]; }

    bool operator==(const Texels& other) const { return std::ranges::equal(bytes_, other.bytes_); }

private:
    std::span<const std::uint8_t> bytes_;
    std::shared_ptr<void> owner_;
    bool mapped_ = false;
};

}  // namespace airlight
