// The values of each picture of a sweep: every combination, or random draws.
#pragma once

#include <airlight/sequence.h>

namespace airlight {

class SweepValues {
public:
    /// Keys, and their values as `--set` takes them.
    using Settings = std::vector<std::pair<std::string, std::string>>;

    SweepValues(std::vector<SweepAxis> axes, std::optional<RandomSweep> random);

    int count() const { return static_cast<int>(count_); }

    /// Pictures are numbered from 1. A draw depends on the seed, that number and its key, and on nothing else.
    Settings at(int number) const;

private:
    std::vector<SweepAxis> axes_;
    std::optional<RandomSweep> random_;
    std::size_t count_ = 1;
};

/// "KEY=V1,V2". A vector stands in brackets.
SweepAxis parseSweepAxis(std::string_view text);

}  // namespace airlight
