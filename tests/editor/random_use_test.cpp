// Random use of the window, against a model of what it should hold.
#include <random>

#include "editor/window_test.h"

namespace airlight::test {
namespace {

using editor::qt;

const std::map<std::string, std::string> startingFiles{
    {"a.toml", "# of a\n[render]\nseed = 1\n[sun]\nelevation = 20\n[[fog]]\nname = 'Mist'\n[[fog]]\n[[shape]]\n"},
    {"b.toml",
     "# of b\n[render]\nseed = 2\nframe = 3\n[sun]\nelevation = 8\n[[light]]\n[[key]]\nframe = 1\nsun.azimuth = 10\n"
     "[[key]]\nframe = 9\nsun.azimuth = 50\n"},
    {"inner/c.toml", "# of c\n[render]\nseed = 3\n[moon]\n[classic_fog]\n[[model]]\nfile = '../m.obj'\nunits = 'm'\n"},
    {"d.toml", "# of d\n[render]\nseed = 4\n[[shape]]\n[[model]]\nfile = 'bad-mesh.glb'\nhidden = true\n"},
    {"m.obj", "o leaf\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"},
    {"bad-syntax.toml", "[sun\n"},
    {"bad-key.toml", "[sun]\nazimut = 1\n"},
    {"bad-format.toml", "format = 999\n"},
    {"bad-model.toml", "[[model]]\nfile = 'gone.glb'\n"},
    {"bad-camera.toml", "[camera]\nname = 'none such'\n"},
    {"bad-mesh.glb", "glTF"}};

class RandomUse : public WindowTest, public testing::WithParamInterface<unsigned> {
protected:
    void SetUp() override {
        for (const auto& [name, text] : files) folder.write(name, text);
        open("a.toml");
        expectOpened("a.toml");
    }

    std::size_t pick(std::size_t count) { return random() % count; }

    template <class Range>
    auto pickFrom(const Range& range) {
        return *std::next(std::begin(range), static_cast<std::ptrdiff_t>(pick(std::size(range))));
    }

    bool modified() const {
        Scene moved = saved;
        moved.render.frame = scene.render.frame;
        return moved != scene;
    }

    bool isScene() const { return path.ends_with(".toml"); }

    void expectEdit(const Scene& edited) {
        if (edited == scene) return;
        past.push_back(std::exchange(scene, edited));
        future.clear();
    }

    void expectOpened(const std::string& name) {
        path = name;
        saved = scene = onDisk(name);
        comment = isScene() && files[name].starts_with("# of") ? files[name].substr(0, 6) : "";
        past.clear();
        future.clear();
        if (isScene()) return;
        // The units that the editor asks for.
        Scene answered = scene;
        answered.models[0].units = Units::Metres;
        answered.models[0].up = UpAxis::Y;
        expectEdit(answered);
    }

    void expectSaved(const std::string& name) {
        ASSERT_TRUE(fs::exists(folder / name)) << name << testing::PrintToString(titles);
        path = name;
        saved = scene;
        files[name] = contentsOf(folder / name);
        Scene read = onDisk(name);
        for (Model& model : read.models) model.file = model.file.lexically_normal();
        Scene wanted = scene;
        for (Model& model : wanted.models) model.file = model.file.lexically_normal();
        EXPECT_TRUE(read == wanted) << files[name];
        EXPECT_THAT(files[name], testing::HasSubstr(comment));
    }

    /// Whether the user goes on, after being asked about unsaved work.
    bool prepareToLeave() {
        const QString answer = pickFrom(std::array{"Save", "Discard", "Discard", "Cancel"});
        answers["Unsaved changes"] = answer == "Save" && !isScene() ? "Discard" : answer;
        return !modified() || answer != "Cancel";
    }

    void openSomething() {
        const std::string name = pick(12) == 0 ? "bad-absent.toml" : pickFrom(files).first;
        const bool goesOn = prepareToLeave();
        const bool saves = modified() && answers["Unsaved changes"] == "Save";
        open(name);
        if (saves) expectSaved(path);
        const bool fails = goesOn && name.starts_with("bad");
        EXPECT_EQ(std::exchange(errors, {}).size(), fails ? 1 : 0) << name;
        if (goesOn && !fails) expectOpened(name);
    }

    /// An edit that is made while the file loads must not go without a question.
    void editWhileOpening() {
        answers["Unsaved changes"] = "Discard";
        chosen = "b.toml";
        if (path == chosen) return;
        press("Ctrl+O");
        // No event is handled between these, so the load cannot end.
        Scene edited = document.scene();
        edited.exposure.whiteBalance = scene.exposure.whiteBalance + 1;
        document.edit(edited, "Edit");
        edited = scene;
        edited.exposure.whiteBalance += 1;
        expectEdit(edited);
        const bool goesOn = prepareToLeave();
        const bool saves = modified() && answers["Unsaved changes"] == "Save";
        settle();
        if (saves) expectSaved(path);
        if (goesOn) expectOpened("b.toml");
    }

    void selectSomething() {
        QStringList lines;
        for (QTreeWidgetItemIterator item(&outliner(), QTreeWidgetItemIterator::Selectable); *item != nullptr; ++item)
            lines << (*item)->text(0);
        ASSERT_TRUE(select(pickFrom(lines)));
    }

    void typeSomething() {
        const auto [line, table, key] = pickFrom(
            std::array{std::tuple("Exposure", "exposure.", "compensation"), std::tuple("Mist", "fog.0.", "visibility"),
                       std::tuple("Sky", "sky.", "aerosol_depth"), std::tuple("Camera", "camera.", "roll")});
        if (!select(line)) return;
        const std::string text = pickFrom(std::array{"0.5", "1", "2", "0.25", "nonsense", "1e99"});
        type(key, qt(text));
        Scene edited = scene;
        Warnings warnings;
        if (setKey(edited, std::string(table) + key, text, warnings)) expectEdit(edited);
    }

    void deleteAFog() {
        if (!select("Mist")) return;
        press("Delete");
        Scene edited = scene;
        edited.fogs.erase(edited.fogs.begin());
        expectEdit(edited);
    }

    void usePreset() {
        const std::string name = pickFrom(presetNames());
        clickPreset(name);
        Scene edited = scene;
        unwrap(applyPreset(edited, name, Assets()));
        expectEdit(edited);
    }

    void travel(const char* keys, std::vector<Scene>& from, std::vector<Scene>& to) {
        press(keys);
        if (from.empty()) return;
        to.push_back(std::exchange(scene, from.back()));
        from.pop_back();
    }

    void save() {
        const bool asksForName = !isScene() || pick(3) == 0;
        const std::string name = asksForName ? pickFrom(std::array{"e.toml", "inner/f.toml", "a.toml", ""}) : path;
        chosen = name;
        press(asksForName && isScene() ? "Ctrl+Shift+S" : "Ctrl+S");
        if (!name.empty()) expectSaved(name);
    }

    void movePlayhead() {
        scene.render.frame = static_cast<int>(1 + pick(9));
        goToFrame(scene.render.frame);
    }

    /// Another program writes the open file, and the user saves before the editor has noticed.
    void saveOverAChange() {
        if (!isScene()) return;
        folder.write(path, files[path] + "# from outside\n");
        titles.clear();
        press("Ctrl+S");
        EXPECT_THAT(titles, testing::ElementsAre("Overwrite"));
        expectSaved(path);
    }

    void step() {
        switch (pick(20)) {
            case 0: return editWhileOpening();
            case 1: return deleteAFog();
            case 2: return movePlayhead();
            case 3: return saveOverAChange();
            case 4: return travel("Ctrl+Shift+Z", future, past);
            case 5:
            case 6: return travel("Ctrl+Z", past, future);
            case 7:
            case 8: return usePreset();
            case 9:
            case 10: return save();
            case 11:
            case 12:
            case 13: return typeSomething();
            case 14:
            case 15: return selectSomething();
            default: selectSomething(); return openSomething();
        }
    }

    void check() {
        EXPECT_THAT(errors, testing::IsEmpty());
        EXPECT_EQ(document.file(), folder / path);
        EXPECT_EQ(title(), fs::path(path).filename().string() + (modified() ? "*" : "") + " - Airlight");
        EXPECT_TRUE(document.source() == scene) << unwrap(formatScene(document.source(), folder / path)) << "is not\n"
                                                << unwrap(formatScene(scene, folder / path));
        std::map<std::string, std::string> found;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path)) {
            if (!entry.is_directory()) found[entry.path().lexically_relative(folder.path)] = contentsOf(entry);
        }
        EXPECT_EQ(found, files);
    }

    std::mt19937 random{GetParam()};
    std::map<std::string, std::string> files = startingFiles;
    std::string path, comment;
    Scene saved, scene;
    std::vector<Scene> past, future;
};

TEST_P(RandomUse, TheTitleThePathAndTheSceneBelongTogetherAndNoOtherFileChanges) {
    for (int i = 0; i < 120 && !HasFailure(); ++i) {
        SCOPED_TRACE(i);
        step();
        settle();
        check();
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUse, testing::Range(1U, 5U));

}  // namespace
}  // namespace airlight::test
