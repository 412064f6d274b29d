#include "command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "core/failure.h"
#include "core/text.h"

namespace airlight::cli {
namespace {

class CommandLine {
public:
    explicit CommandLine(const Command& edit) {
        app_.set_version_flag("--version", fmt::format("airlight {}", version()));
        app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        app_.add_flag("--json", console_.json, "Print the result as JSON");
        app_.add_flag("-q,--quiet", console_.quiet, "Print no progress, warnings or summary");
        app_.add_option("--device", options_.device, "auto, cpu, gpu, or a number from \"airlight devices\"");
        app_.require_subcommand(1);
        app_.fallthrough();

        CLI::App& editor = addSceneCommand("edit", "Open the editor. This is the default command", edit);
        editor.get_option("FILE")->required(false);
        editor.add_flag("--bench", options_.benchmark, "Time a drag of the sun, and exit");

        CLI::App& render = addSceneCommand("render", "Render a picture", runRender);
        render.add_option("-o,--output", options_.output, "A .png, .jpg or .exr file")->required();
        render.add_flag("--layers", options_.layers,
                        "Add depth, transmittance, inscatter, surface, normal and albedo to an EXR");

        render.add_flag("--gizmo", options_.gizmo, "Draw the sun gizmo into a PNG or JPEG");

        CLI::App& compare = addSceneCommand(
            "compare", "Measure a scene's error against the reference, or one EXR's against another", runCompare);
        compare.add_option("TRUTH", options_.truth, "If FILE is an EXR, the one to hold it against");
        compare.add_option("-o,--output", options_.output, "Save a heat map, as PNG or JPEG");
        compare.add_option("--limit", options_.limit, "Exit with status 1 if the block error is over this, as in 6%");
        compare.add_option("--reference-samples", options_.referenceSamples, "Paths in each pixel (256)")
            ->check(CLI::Range(2, 65536));

        addSceneCommand("check", "Validate a scene or model without rendering", runCheck);
        addCommand("devices", "List the Vulkan devices", runDevices);
        addCommand("keys", "List every scene key, in Markdown", runKeys);

        CLI::App& bench = addSceneCommand("bench", "Time frames while the sun moves", runBench);
        bench.add_option("--frames", options_.frames, "How many frames to time (24)")->check(CLI::Range(1, 1000000));
        bench.add_flag("--orbit", options_.orbit, "Also swing the camera's heading");
        bench.add_option("-o,--output", options_.output, "Save the last frame");
    }

    int run(std::vector<std::string> arguments) {
        if (impliesEdit(arguments)) arguments.insert(arguments.begin(), "edit");
        std::ranges::reverse(arguments);
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& shown) {
            return app_.exit(shown);
        } catch (const CLI::ParseError& error) {
            return console_.error(usageError(error));
        }
        const Result<void> done = capture([&] { commands_.at(app_.get_subcommands().front())(options_, console_); });
        return done ? console_.status() : console_.error(done.error());
    }

private:
    /// A lone word that names no file is more likely a misspelt command.
    bool impliesEdit(const std::vector<std::string>& arguments) const {
        const auto decides = [&](const std::string& word) {
            return word == "-h" || word == "--help" || word == "--version" ||
                   std::ranges::any_of(commands_, [&](const auto& entry) { return entry.first->get_name() == word; });
        };
        if (std::ranges::any_of(arguments, decides)) return false;
        return arguments.empty() || arguments.front().starts_with('-') ||
               arguments.front().find_first_of("./") != std::string::npos;
    }

    CLI::App& addCommand(const std::string& name, const std::string& summary, const Command& command) {
        CLI::App* added = app_.add_subcommand(name, summary);
        added->footer("Every command also takes --json, --quiet and --device auto|cpu|gpu|N.");
        commands_[added] = command;
        return *added;
    }

    CLI::App& addSceneCommand(const std::string& name, const std::string& summary, const Command& command) {
        CLI::App& added = addCommand(name, summary, command);
        SceneOptions& scene = options_.scene;
        const auto shorthand = [&](const char* flag, std::optional<std::string>& value, const char* form,
                                   const std::string& help) {
            added.add_option_function<std::string>(
                     flag, [&value](const std::string& text) { value = text; }, help)
                ->type_name(form);
        };
        added.add_option("FILE", scene.file, "A scene (.toml) or a model (.gltf, .glb, .obj, .fbx, .dae, .ply, .stl)")
            ->required();
        shorthand("--size", scene.size, "WxH", "The picture's size in pixels");
        shorthand("--quality", scene.quality, "NAME", "draft, realtime, final or reference");
        shorthand("--samples", scene.samples, "N", "Frames to average, or paths in each pixel");
        shorthand("--time-limit", scene.timeLimit, "S", "Stop the reference after this many seconds");
        shorthand("--noise-target", scene.noiseTarget, "SHARE", "Stop the reference at this noise, as in 0.02");
        shorthand("--preset", scene.preset, "NAME", fmt::format("{}", fmt::join(presetNames(), ", ")));
        shorthand("--visibility", scene.visibility, "M", "Metres, of the first fog, which is added if there is none");
        shorthand("--sun", scene.sun, "AZ,EL", "The sun's azimuth and elevation in degrees");
        added
            .add_option_function<std::string>(
                "--set", [&scene](const std::string& text) { scene.settings.push_back(text); },
                "Set any scene key, as in sun.elevation=5 or fog.0.visibility=80")
            ->type_name("KEY=VALUE")
            ->trigger_on_parse();
        return added;
    }

    /// Names the first word that was not understood, and the command or flag nearest to it.
    Diagnostic usageError(const CLI::ParseError& error) {
        const std::vector<std::string> strays = app_.remaining(true);
        const bool inCommand = !app_.get_subcommands().empty();
        if (strays.empty() || (inCommand && !strays.front().starts_with('-'))) {
            return {.message = error.what(), .remedy = "See --help"};
        }
        std::vector<std::string> known;
        for (const auto& [command, run] : commands_) {
            if (!inCommand) known.push_back(command->get_name());
            for (const CLI::Option* option : command->get_options()) {
                if (command->parsed() && option->nonpositional()) known.push_back(option->get_name());
            }
        }
        if (strays.front().starts_with('-')) {
            for (const CLI::Option* option : app_.get_options()) known.push_back(option->get_name());
        }
        std::ranges::sort(known);
        known.erase(std::unique(known.begin(), known.end()), known.end());
        const std::string typed = split(strays.front(), '=').front();
        return {.message = fmt::format("unknown {} \"{}\"", typed.starts_with('-') ? "flag" : "command", typed),
                .remedy = suggest(typed, std::vector<std::string_view>(known.begin(), known.end()))};
    }

    CLI::App app_{"Airlight: physical sky, sun and fog for any model", "airlight"};
    std::map<const CLI::App*, Command> commands_;
    Options options_;
    Console console_;
};

}  // namespace

int runCommandLine(int argc, char** argv, const Command& edit) {
    // A file-size limit should fail the write, with a message, and not end the process.
    std::signal(SIGXFSZ, SIG_IGN);
    return capture([&] { return CommandLine(edit).run({argv + 1, argv + argc}); }).value_or(1);
}

}  // namespace airlight::cli
