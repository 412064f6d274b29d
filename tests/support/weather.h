// Weather files for tests.
#pragma once

#include <fmt/format.h>
#include <chrono>
#include <string>

namespace airlight::test {

/// A year at Chicago, in which every hour from 7:00 to 19:00 has these lux and tenths of cover.
inline std::string weatherOfOneSky(double direct, double diffuse, int cover) {
    using namespace std::chrono;
    std::string text = "LOCATION,Test,-,-,-,0,41.98,-87.92,-6,200\n";
    for (sys_days day = 2001y / 1 / 1; day < 2002y / 1 / 1; day += days(1)) {
        const year_month_day date(day);
        for (int hour = 1; hour <= 24; ++hour) {
            const double lit = hour > 7 && hour < 20 ? 1 : 0;
            text +=
                fmt::format("2001,{},{},{},0,-,10,5,50,99000,0,0,300,9999,9999,9999,999999,{},{},0,0,0,{},{},40,900\n",
                            static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), hour, lit * direct,
                            lit * diffuse, cover, cover);
        }
    }
    return text;
}

}  // namespace airlight::test
