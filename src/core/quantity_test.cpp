#include "core/quantity.h"

#include <gmock/gmock.h>

#include "core/color.h"
#include "core/failure.h"

namespace airlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Work>
std::string refusalOf(const Work& work) {
    const auto result = capture(work);
    return result ? "accepted" : describe(result.error());
}

TEST(Quantity, IsReadInAnyUnitOfItsKind) {
    // clang-format off
    for (const auto& [text, unit, expected] : std::vector<std::tuple<const char*, const char*, double>>{
             {"300", "m", 300}, {"300m", "m", 300}, {" 1.5 KM ", "m", 1500}, {"35cm", "m", 0.35}, {"5MM", "m", 0.005},
             {"1e3 millimetres", "m", 1}, {"\u22122\u00a0m", "m", -2}, {"10ft", "m", 3.048}, {"-5' 6\"", "m", -1.6764},
             {"2 miles", "m", 3218.688}, {"30°", "deg", 30}, {"+30 deg", "deg", 30}, {"2 turns", "deg", 720},
             {"3000K", "K", 3000}, {"3000k", "K", 3000}, {"50°F", "C", 10}, {"283.15 K", "C", 10},
             {"800 lm", "lm", 800}, {"1.2klm", "lm", 1200}, {"100 klux", "lx", 1e5}, {"2 Mcd", "cd or lx", 2e6},
             {"2 mcd", "cd or lx", 0.002}, {"5 lx", "cd or lx", 5}, {"5 kcd/m²", "cd/m2", 5000}, {"80 nits", "cd/m2", 80},
             {"3/km", "1/m", 0.003}, {"0.5 1/m", "1/m", 0.5}, {"2 km^-1", "1/m", 0.002}, {"36 km/h", "m/s", 10},
             {"1h30min", "s", 5400}, {"250ms", "s", 0.25}, {"2h", "min", 120}, {"1 week", "day", 7},
             {"101.3 kPa", "hPa", 1013}, {"990mbar", "hPa", 990}, {"1EV", "stops", 1}, {"2%", "", 0.02}}) {
        EXPECT_EQ(parseQuantity(text, unit), expected) << text;
    }
    // clang-format on
    EXPECT_NEAR(parseQuantity("1 rad", "deg"), 57.29578, 1e-5);
}

TEST(Quantity, OfAnotherKindIsRefused) {
    for (const char* text : {"30°", "5 s", "m", "", "1 m 2", "1m 2km", "5%", "1.2.3", "3 km/h", "1e999"})
        EXPECT_THAT(refusalOf([&] { return parseQuantity(text, "m"); }), HasSubstr("expected a number in m")) << text;
}

TEST(Quantity, ACommaWithinANumberIsRefusedWithItsLikelyMeaning) {
    for (const auto& [text, likely] : std::vector<std::pair<std::string, std::string>>{
             {"1,500", "1500?"}, {"10,000", "10000?"}, {"1,5km", "1.5km?"}, {"0,05", "0.05?"}, {"2,500m", "2500m?"}}) {
        EXPECT_THAT(refusalOf([text = text] { return parseQuantity(text, "m"); }), HasSubstr(likely));
        EXPECT_THAT(refusalOf([text = text] { return parseQuantities(text, "m"); }), HasSubstr(likely));
    }
    EXPECT_THAT(refusalOf([] { return parseQuantity("1.234,5", "m"); }), HasSubstr("1234.5?"));
    EXPECT_THAT(refusalOf([] { return parseQuantities("500,1,000", "m"); }), HasSubstr("1000?"));
    EXPECT_THAT(parseQuantities("50,100,1.5km", "m"), ElementsAre(50, 100, 1500));
    EXPECT_THAT(parseQuantities("1, 500", "m"), ElementsAre(1, 500));
    EXPECT_THAT(parseQuantities("5,100", "deg"), ElementsAre(5, 100));
}

TEST(Quantity, PicturesHaveSizesAndNames) {
    for (const char* text : {"1920x1080", "1920×1080", "1920 X 1080 px", "[1920, 1080]", "1920*1080", "1080p", "FHD"})
        EXPECT_EQ(parsePictureSize(text), Vec2(1920, 1080)) << text;
    EXPECT_EQ(parsePictureSize("4K"), Vec2(3840, 2160));
    EXPECT_EQ(parsePictureSize("480p"), Vec2(854, 480));
    for (const char* text : {"1920", "p", "1,920x1,080", "3k", ""})
        EXPECT_THAT(refusalOf([&] { return parsePictureSize(text); }), HasSubstr("a width and a height")) << text;
}

TEST(Quantity, ColourCodesAreNotTakenForLinearLight) {
    for (const char* text : {"200,200,200", "200", "[200, 200, 200]", "c8c8c8"})
        EXPECT_THAT(refusalOf([&] { return parseColor(text); }), HasSubstr("\"#c8c8c8\"")) << text;
    for (const char* text : {"#CCCCCC", "#ccc", "rgb(204, 204, 204)"})
        EXPECT_EQ(parseColor(text), Vec3(linearFromSrgb(0.8))) << text;
    EXPECT_EQ(parseColor("200.0,200,100"), Vec3(200, 200, 100));
    EXPECT_EQ(parseColor("2,2,1"), Vec3(2, 2, 1));
    EXPECT_EQ(parseColor("200,200,1 knit", "cd/m2"), Vec3(200, 200, 1000));
}

}  // namespace
}  // namespace airlight::test
