#include <airlight/sequence.h>

#include <regex>
#include <set>

#include "core/limits.h"
#include "core/text.h"

namespace airlight {

Result<std::vector<int>> parseFrames(std::string_view text) {
    return capture([&] {
        static const std::regex form(R"((-?\d{1,9})(?: *(?:-|\.\.) *(-?\d{1,9})(?: *[xX] *(\d{1,7}))?)?)");
        std::set<int> frames;
        for (const std::string& part : split(text, ',')) {
            const std::string range(trimmed(part).substr(0, 40));
            std::smatch numbers;
            if (!std::regex_match(range, numbers, form))
                reject("expected frames such as 12, 1-240 or 1-240x2, but got \"{}\"", range);
            const int first = std::stoi(numbers[1]);
            const int last = numbers[2].matched ? std::stoi(numbers[2]) : first;
            const int stride = numbers[3].matched ? std::stoi(numbers[3]) : 1;
            if (last < first) reject("the frames {} end before they start", range);
            if (stride == 0) reject("the frames {} have a stride of 0", range);
            limits::require(frames.size() + ((last - first) / stride) + 1, limits::frames, "frames");
            for (int frame = first; frame <= last; frame += stride) frames.insert(frame);
        }
        return std::vector(frames.begin(), frames.end());
    });
}

}  // namespace airlight
