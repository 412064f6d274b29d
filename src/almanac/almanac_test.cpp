#include <airlight/almanac.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "almanac/coordinates.h"
#include "almanac/locality.h"
#include "core/failure.h"
#include "core/text.h"
#include "support/files.h"

namespace airlight::test {
namespace {

using namespace almanac;
using testing::AllOf;
using testing::HasSubstr;

Place oslo(const std::string& time) {
    return {.latitude = 59.91, .longitude = 10.75, .zone = "Europe/Oslo", .time = time};
}

std::string refusal(const Place& place) {
    const Result<Almanac> page = almanacAt(place);
    return page ? "accepted as " + page->time : describe(page.error());
}

double degreesBetween(Bearing first, Bearing second) {
    return glm::degrees(glm::distance(directionOf(first), directionOf(second)));
}

std::vector<std::vector<std::string>> rowsOf(const fs::path& file) {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : split(contentsOf(file), '\n')) {
        if (line.find('Z') != std::string::npos) rows.push_back(split(line, ','));
    }
    return rows;
}

TEST(Almanac, TheSunMeetsEveryPublishedRow) {
    AIRLIGHT_NEEDS(outsideData("sun"));
    double worst = 0;
    for (const char* name : {"spa_example.csv", "sun_positions.csv"}) {
        const auto rows = rowsOf(outsideData("sun") / name);
        ASSERT_FALSE(rows.empty());
        for (const std::vector<std::string>& row : rows) {
            const auto at = [&](int column) { return *parseNumber(row[column]); };
            const SkyPosition sun = unwrap(almanacAt({at(1), at(2), at(3), 0, "", row[0]}, {at(4), at(5), at(6)})).sun;
            worst = std::max({worst, degreesBetween({sun.azimuth, sun.elevation}, {at(8), 90 - at(7)}),
                              std::abs(sun.geometricElevation - 90 + at(9))});
        }
    }
    fmt::print("sun: at most {:.5f} degrees off\n", worst);
    EXPECT_LT(worst, 0.001);
}

TEST(Almanac, TheMoonMeetsEveryPublishedRow) {
    AIRLIGHT_NEEDS(outsideData("sun"));
    double worst = 0;
    for (const std::vector<std::string>& row : rowsOf(outsideData("sun/moon_positions.csv"))) {
        const auto at = [&](int column) { return *parseNumber(row[column]); };
        const Almanac page = unwrap(almanacAt({at(1), at(2), 0, 0, "", row[0]}, {.deltaT = at(3)}));
        worst = std::max(worst, degreesBetween({page.moon.azimuth, page.moon.geometricElevation}, {at(5), 90 - at(4)}));
        EXPECT_NEAR(page.moonPhase, at(7), 0.003);
        EXPECT_EQ(page.moonWaxes, at(8) == 1) << row[0];
    }
    fmt::print("moon: at most {:.4f} degrees off\n", worst);
    EXPECT_THAT(worst, AllOf(testing::Gt(0), testing::Lt(0.01)));
}

TEST(Almanac, ASolsticeNoonIsAsHighAsTheEarthsTiltAllows) {
    const Almanac page = unwrap(almanacAt(oslo("2026-06-21 noon")));
    EXPECT_NEAR(page.sun.geometricElevation, 90 - 59.91 + 23.437, 0.005);
    EXPECT_NEAR(page.sun.azimuth, 180, 0.001);
    EXPECT_NEAR(unwrap(almanacAt(oslo(*page.sunrise.evening))).sun.geometricElevation, -0.8333, 0.002);
    EXPECT_NEAR(unwrap(almanacAt(oslo(*page.goldenHour.morning))).sun.geometricElevation, 6, 0.002);
    EXPECT_THAT(*page.civil.evening, testing::StartsWith("2026-06-22T00:"));
    EXPECT_FALSE(page.nautical.evening);
}

TEST(Almanac, PolarDaysAndNightsHaveNoSunrise) {
    const Almanac day = unwrap(almanacAt({69.6, 18.9, 0, 0, "Europe/Oslo", "2026-06-21 12:00"}));
    const Almanac night = unwrap(almanacAt({78, 15.6, 0, 0, "Europe/Oslo", "2026-12-21 12:00"}));
    EXPECT_EQ(std::tie(day.polar, day.dayLength), std::tuple(Polar::Day, 24));
    EXPECT_EQ(std::tie(night.polar, night.dayLength), std::tuple(Polar::Night, 0));
    EXPECT_FALSE(day.sunrise.morning || day.sunrise.evening || night.sunrise.morning || night.sunrise.evening);
    EXPECT_THAT(refusal({78, 15.6, 0, 0, "Europe/Oslo", "2026-12-21 sunset"}), HasSubstr("no sunset"));
}

TEST(Almanac, OneLocalDateHasOneSunrise) {
    for (const auto& [longitude, zone] : {std::pair(10.75, "Europe/Oslo"), std::pair(-157.4, "Pacific/Kiritimati")}) {
        const auto sunrise = [&, at = longitude, in = zone](const char* time) {
            return *unwrap(almanacAt({30, at, 0, 0, in, time})).sunrise.morning;
        };
        EXPECT_EQ(sunrise("2026-03-21 00:01"), sunrise("2026-03-21 23:59"));
        EXPECT_THAT(sunrise("2026-03-21 23:59"), testing::StartsWith("2026-03-21T06"));
    }
}

TEST(Almanac, SkippedAndRepeatedTimesGiveTheChoices) {
    Place santiago{-33.45, -70.67, 0, 0, "America/Santiago", "2014-09-07 12:00"};
    EXPECT_EQ(unwrap(almanacAt(santiago)).time, "2014-09-07T12:00:00-03:00");
    santiago.time = "2014-09-07 00:30";
    EXPECT_THAT(refusal(santiago),
                AllOf(HasSubstr("does not exist"), HasSubstr("00:30-04:00"), HasSubstr("00:30-03:00")));
    EXPECT_THAT(refusal(oslo("2026-10-25 02:30")), AllOf(HasSubstr("twice"), HasSubstr("+02:00"), HasSubstr("+01:00")));
    EXPECT_EQ(unwrap(almanacAt(oslo("2026-10-25T02:30+01:00"))).time, "2026-10-25T02:30:00+01:00");
    EXPECT_EQ(unwrap(almanacAt(oslo("2090-07-01 12:00"))).time, "2090-07-01T12:00:00+02:00");
}

TEST(Almanac, ReadsTimesAsPeopleTypeThem) {
    for (const char* text :
         {"2026-03-21 20:30", "2026-03-21T20:30:00", "2026-03-21t19:30:00.0Z", " 2026/3/21  8:30 PM ",
          "2026-03-21 21:30+02:00", "2026-03-21 14:30 UTC-5", "21.03.2026 20.30", "3/21/2026 8:30pm",
          "20:30 on 21 March 2026", "March 21st, 2026 at 20h30", "21-Mar-2026 20:30", "20260321T203000+0100",
          "2026-03-22 04:30 Asia/Tokyo"})
        EXPECT_EQ(refusal(oslo(text)), "accepted as 2026-03-21T20:30:00+01:00") << text;
    const Locality locality(oslo(""));
    EXPECT_DOUBLE_EQ(locality.instantOf("2026-03-21 sunset") - locality.instantOf("2026-03-21 Sunset-30min"), 1800);
    EXPECT_DOUBLE_EQ(locality.instantOf("2026-03-21 civil dawn + 1h 30m") - locality.instantOf("2026-03-21 dawn"),
                     5400);
    EXPECT_THAT(refusal(oslo("03/04/2026 12:00")),
                AllOf(HasSubstr("ambiguous"), HasSubstr("2026-03-04"), HasSubstr("2026-04-03")));
    for (const char* text :
         {"2026-02-30 12:00", "2026-03-21 25:00", "2026-03-21 12:61", "2026-03-21 12:00 CST", "2026-03-21 sunset-30",
          "21/03/26 12:00", "tomorrow", "2026-03-21 13pm", "2026-03-21 12:00 14:00"})
        EXPECT_THAT(refusal(oslo(text)), HasSubstr("cannot read")) << text;
}

TEST(Almanac, NeverGuessesAZone) {
    EXPECT_THAT(refusal({59.91, 10.75, 0, 0, "", "2026-03-21 08:30"}),
                AllOf(HasSubstr("zone is not known"), HasSubstr("Europe/Oslo")));
    EXPECT_THAT(refusal({59.91, 10.75, 0, 0, "Europe/Olso", "2026-03-21 08:30"}),
                HasSubstr("Did you mean \"Europe/Oslo\""));
    EXPECT_THAT(refusal({59.91, 10.75, 0, 0, "/etc/localtime", "2026-03-21 08:30"}), HasSubstr("unknown time zone"));
    EXPECT_EQ(Zone::named("europe/oslo").name(), "Europe/Oslo");
}

TEST(Almanac, ReadsCoordinatesAsPeopleTypeThem) {
    for (const char* text :
         {"-59.91", "59.91S", "s 59.91", "59,91 south", "59°54'36\"S", "-59° 54.6′", "59:54:36 S", "59d54m36sS"})
        EXPECT_NEAR(parseCoordinate(text, Coordinate::Latitude), -59.91, 1e-9) << text;
    EXPECT_DOUBLE_EQ(parseCoordinate("-0 30", Coordinate::Longitude), -0.5);
    for (const char* text : {"10.75E", "-59.91S", "59 61", "59.5 30", "59d54m36s", "north"})
        EXPECT_FALSE(capture([&] { return parseCoordinate(text, Coordinate::Latitude); })) << text;
}

TEST(Almanac, FindsCitiesAndListsThoseOfOneName) {
    const Almanac page = unwrap(almanacAt({.time = "2026-03-21 08:30", .city = " oslo "}));
    EXPECT_NEAR(page.latitude, 59.91, 0.01);
    EXPECT_EQ(page.zone, "Europe/Oslo");
    EXPECT_THAT(refusal({.city = "Paris"}), AllOf(HasSubstr("ambiguous"), HasSubstr("France"), HasSubstr("Texas")));
    EXPECT_THAT(refusal({.city = "Naples"}), AllOf(HasSubstr("Italy"), HasSubstr("Florida")));
    EXPECT_EQ(findCity("Naples, Italy").zone, "Europe/Rome");
    EXPECT_THAT(Locality({.latitude = 42, .longitude = 88, .zone = "America/Chicago"}).doubts(), testing::SizeIs(1));
    EXPECT_THAT(Locality({.latitude = 42, .longitude = -88, .zone = "America/Chicago"}).doubts(), testing::IsEmpty());
    EXPECT_EQ(findCity("Paris, TX").zone, "America/Chicago");
    EXPECT_EQ(findCity(findCity("Paris, fr").name).zone, "Europe/Paris");
    EXPECT_EQ(findCity("Tromso").name, findCity("Tromsø").name);
    EXPECT_THAT(refusal({.city = "Stokholmm"}), HasSubstr("Stockholm"));
}

TEST(Almanac, FindsWhenTheSunStandsAtABearing) {
    const Locality locality(oslo(""));
    const Instant instant = locality.instantOf("2026-04-10 15:20");
    const Visits visits = visitsTo(locality.observer, picturedSun(locality.observer, instant), 2026);
    EXPECT_TRUE(visits.reached);
    EXPECT_NEAR(visits.instants[0], instant, 5);
    EXPECT_LT(
        degreesBetween(picturedSun(locality.observer, visits.instants[1]), picturedSun(locality.observer, instant)),
        0.25);
    EXPECT_THAT(locality.zone.format(visits.instants[1]), testing::StartsWith("2026-09"));
    EXPECT_FALSE(visitsTo(locality.observer, {0, 30}, 2026).reached);
}

TEST(Weather, GivesThePlaceAndEachHoursVisibilityHoweverItIsSaved) {
    const ScratchFolder folder;
    const auto row = [](int number, const char* kilometres) {
        return fmt::format("1999,3,21,{},60,?{},{},0", number, std::string(18, ','), kilometres);
    };
    const std::vector<std::string> lines{"LOCATION,Oslo,-,NOR,IWEC,1,59.9,10.6,1.0,17",
                                         "DATA PERIODS,1,1",
                                         row(8, "0.4"),
                                         row(9, "10"),
                                         row(10, "9999"),
                                         row(11, "40")};
    for (const std::string& text : {fmt::format("{}\n", fmt::join(lines, "\n")),
                                    fmt::format("\xEF\xBB\xBF\r\n{}", fmt::join(lines, " \r\n\r\n"))}) {
        const fs::path file = folder.write("a.epw", text);
        const auto visibility = [&](const char* time) {
            return unwrap(almanacAt({.time = time, .weather = file})).visibility.value_or(0);
        };
        EXPECT_EQ(unwrap(almanacAt({.weather = file})).zone, "UTC+01:00");
        EXPECT_NEAR(visibility("2026-03-21 08:00"), 400, 1e-6);
        EXPECT_NEAR(visibility("2026-03-21 08:30"), 2000, 1e-6);
        EXPECT_NEAR(visibility("2026-03-21 08:20Z"), 10000, 1e-6);
        EXPECT_EQ(visibility("2026-03-21 09:00Z"), 0);
        EXPECT_EQ(visibility("2026-06-21 08:00"), 0);
    }
    EXPECT_THAT(refusal({.weather = folder.write("b.epw", lines[0] + "\n" + row(8, "fog"))}),
                HasSubstr("b.epw:2: its visibility"));
}

/// From 1:00 on 21 March, and 0 where there is none.
std::vector<double> hourlyVisibility(const std::vector<std::string>& written, int humidity = 60, char separator = ',') {
    std::string text = "LOCATION,Oslo,-,NOR,TMYx,1,59.9,10.6,1.0,17\n";
    for (std::size_t i = 0; i < written.size(); ++i)
        text += fmt::format("1999,3,21,{},0,?,5,2,{}{}{},0\n", i + 1, humidity, std::string(16, ','), written[i]);
    std::ranges::replace(text, ',', separator);
    if (separator != ',') std::ranges::replace(text, '.', ',');
    const ScratchFolder folder;
    const Weather weather = loadWeather(folder.write("a.epw", text));
    EXPECT_EQ(weather.station.latitude, 59.9);
    std::vector<double> metres;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const Instant instant =
            Zone::atOffset(0).instantOf({std::chrono::year(2026) / 3 / 21, static_cast<double>(i) * hour});
        metres.push_back(std::round(weather.visibilityAt(instant).value_or(0)));
    }
    return metres;
}

TEST(Weather, VisibilityIsInKilometresOrMetresOrMissing) {
    using testing::ElementsAre;
    EXPECT_THAT(hourlyVisibility({"16093", "100", "9999", "999", "0", "800"}), ElementsAre(16093, 100, 0, 0, 0, 800));
    EXPECT_THAT(hourlyVisibility({"16.1", "999", "0", "777.7", "0.2", "120"}),
                ElementsAre(16100, 0, 0, 0, 200, 120000));
    EXPECT_THAT(hourlyVisibility({"0", "0", "0"}, 100), ElementsAre(0, 0, 0));
    EXPECT_THAT(hourlyVisibility({"0", "0.1", "0", "0", "9", "0"}, 100), ElementsAre(50, 100, 50, 50, 9000, 0));
    for (const char separator : {';', '\t'})
        EXPECT_THAT(hourlyVisibility({"16.1", "0.4"}, 60, separator), ElementsAre(16100, 400));
}

TEST(Almanac, MidnightEndsItsDate) {
    EXPECT_EQ(unwrap(almanacAt(oslo("2026-03-21 Midnight"))).time, unwrap(almanacAt(oslo("2026-03-22 00:00"))).time);
    EXPECT_EQ(unwrap(almanacAt(oslo("2026-03-21 midnight-1h"))).time, unwrap(almanacAt(oslo("2026-03-21 23:00"))).time);
    EXPECT_EQ(unwrap(almanacAt(oslo("midday on 21 March 2026"))).time, unwrap(almanacAt(oslo("2026-03-21 noon"))).time);
}

TEST(Weather, ReadsAPublishedYear) {
    AIRLIGHT_NEEDS(outsideData("weather"));
    const Weather weather = loadWeather(outsideData("weather/chicago_ohare_tmy3.epw"));
    EXPECT_EQ(weather.station.zone, "UTC-06:00");
    EXPECT_EQ(std::ranges::count_if(weather.distances, [](const auto& each) { return each.second < 1000; }), 67);
    // Its one 0 lies between 3.2 and 11.3 km.
    EXPECT_EQ(weather.blanks.size(), 1);
    EXPECT_TRUE(weather.visibilityAt(Zone::atOffset(0).instantOf({std::chrono::year(2028) / 2 / 29, 18 * hour})));
}

}  // namespace
}  // namespace airlight::test
