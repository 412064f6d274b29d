// The boxes take quantities as scene files and flags do.
#include <QLabel>

#include "document/stand_ins.h"
#include "editor/window_test.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class Boxes : public WindowTest {
protected:
    void SetUp() override {
        openText(
            "[place]\ncity = 'Oslo'\n[terrain]\nhidden = true\n[[fog]]\nname = 'Mist'\n[[light]]\nname = 'Lamp'\n");
    }

    const Scene& typed(const char* line, const char* key, const char* text) {
        EXPECT_TRUE(select(line));
        type(key, text);
        return document.source();
    }
};

TEST_F(Boxes, TakeUnits) {
    EXPECT_EQ(typed("Mist", "visibility", "1.5km").fogs[0].visibility, 1500);
    EXPECT_EQ(typed("Sun", "elevation", "30°").sun->elevation, 30);
    EXPECT_EQ(typed("Exposure", "white_balance", "3000K").exposure.whiteBalance, 3000);
    EXPECT_EQ(typed("Lamp", "lumens", "800 lm").lights[0].lumens, 800);
    EXPECT_EQ(typed("Lamp", "position", "1, 2km, 3").lights[0].position, Vec3(1, 2000, 3));
    EXPECT_EQ(typed("Lamp", "position", "50 cm").lights[0].position, Vec3(0.5, 2000, 3));
    EXPECT_EQ(typed("Render", "size", "1080p").render.size, (Size{1920, 1080}));
    EXPECT_EQ(typed("Render", "size", "640×480").render.size, (Size{640, 480}));
    EXPECT_EQ(typed("Render", "size", "800 px").render.size, (Size{800, 480}));
    EXPECT_EQ(typed("Render", "size", "4K").render.size, (Size{3840, 2160}));
}

TEST_F(Boxes, RefuseWhatIsAmbiguousWithItsLikelyMeaning) {
    for (const auto& [line, key, text, meaning] :
         {std::tuple("Mist", "visibility", "1,500", "1500"), std::tuple("Lamp", "position", "1,5", "1.5"),
          std::tuple("Terrain", "size", "2,5", "2.5"), std::tuple("Render", "size", "1,920", "1920"),
          std::tuple("Lamp", "intensity", "100 lx", "is in cd"),
          std::tuple("Lamp", "color", "255,200,100", "#ffc864")}) {
        EXPECT_EQ(typed(line, key, text), onDisk()) << text;
        EXPECT_THAT(status(), HasSubstr(meaning));
    }
}

TEST_F(Boxes, ShowAndSetTheFluxOfAnIesLamp) {
    // 100 cd over the lower hemisphere.
    folder.write("a.ies", "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 2 1 1 2 0 0 0\n1 1 10\n0 90\n0\n100 100\n");
    openText("[[light]]\nname = 'Lamp'\nies = 'a.ies'\n");
    ASSERT_TRUE(select("Lamp"));
    EXPECT_NEAR(std::get<double>(editor::standInFor(document, "lumens")), 200 * pi, 5);
    typed("Lamp", "lumens", "1 klm");
    EXPECT_NEAR(std::get<double>(editor::standInFor(document, "intensity")), 1000 / (2 * pi), 1.5);
}

TEST_F(Boxes, TurnAModelsSunAndKeepItsHeight) {
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 1}]}},
        "nodes": [{"rotation": [-0.258819, 0, 0, 0.965926], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
    openText("[[shape]]\n[[model]]\nfile = 'a.gltf'\n");
    ASSERT_TRUE(select("Sun"));
    EXPECT_NEAR(std::get<double>(editor::standInFor(document, "elevation")), 30, 0.01);
    const Sun sun = typed("Sun", "azimuth", "90").sun.value();
    EXPECT_EQ(sun.azimuth, 90);
    EXPECT_NEAR(sun.elevation.value_or(0), 30, 0.01);
    EXPECT_GT(sun.illuminance, 1e4);
}

TEST_F(Boxes, OfTheTimelineDoToo) {
    window.timelineDock->show();
    auto& box = *window.timeline->findChild<QSpinBox*>("frame")->findChild<QLineEdit*>();
    type(box, "1e2");
    EXPECT_EQ(document.source().render.frame, 100);
    type(box, "1,500");
    EXPECT_EQ(document.source().render.frame, 100);
    EXPECT_THAT(status(), HasSubstr("1500"));
}

TEST_F(Boxes, OfAStudyDoToo) {
    inDialog = [](QDialog& dialog) {
        dialog.findChild<QComboBox*>()->setCurrentText("Sun hours on a plane");
        auto& box = *dialog.findChild<QLineEdit*>("plane");
        type(box, "1,5");
        EXPECT_TRUE(dialog.isVisible());
        EXPECT_TRUE(std::ranges::any_of(dialog.findChildren<QLabel*>(),
                                        [](const QLabel* label) { return label->text().contains("1.5"); }));
        type(box, "85 cm");
        return true;
    };
    chosen.clear();
    press("F11");
    EXPECT_THAT(titles, testing::ElementsAre("Open", "Study", "Save the study"));
}

}  // namespace
}  // namespace airlight::test
