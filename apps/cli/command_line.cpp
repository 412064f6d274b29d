#include "command_line.h"

#include <airlight/values.h>

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cerrno>

#include "errors.h"
#include "platform.h"
#include "quantity_flag.h"
#include "shell_help.h"

namespace airlight::cli {
namespace {

class CommandLine {
public:
    CommandLine(const Command& edit, const FarmSource& farms) {
        options_.cluster.source = farms;
        app_.set_version_flag("--version", fmt::format("airlight {}", version()));
        app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        app_.add_flag("--json", console_.json, "Print the result as JSON");
        app_.add_flag("-q,--quiet", console_.quiet, "Print no progress, warnings or summary");
        app_.add_option("--device", options_.device, "auto, cpu, gpu, or a number from \"airlight devices\"");
        app_.add_option("--rays", options_.rays, "What traces the renderer's rays: auto, device or cpu");
        app_.add_option("--raster", options_.raster, "What draws triangles: auto, hardware or compute");
        app_.require_subcommand(1);
        app_.fallthrough();

        CLI::App& editor = addSceneCommand("edit", "Open the editor. This is the default command", edit);
        editor.get_option("FILE")->required(false);
        editor.add_flag("--bench", options_.benchmark, "Time a drag of the sun, and exit");
        addRepeatable(editor, "--move", options_.moved,
                      "With --bench, drag this shape, model or light instead, such as light.0")
            ->needs("--bench");

        CLI::App& render = addSceneCommand("render", "Render a picture", runRender);
        addOutputs(render, "A .png, .jpg or .exr file; with --frames, also .mp4 or .gif")->required();
        render.add_option("--frames", options_.frameList, "Render a sequence, as in 1-240 or 1-240x2")
            ->type_name("LIST");
        render.add_flag(
            "--layers", options_.layers,
            "Add depth, transmittance, inscatter, surface, normal, albedo and each group of lights to an EXR");

        render.add_option("--tile", options_.tileSide, "Draw a large picture in tiles of at most this side (2048)")
            ->transform(inUnit("px"))
            ->check(CLI::Range(32, 16384));
        render.add_flag("--denoise", options_.scene.denoise, "Filter the noise out of the reference");
        render.add_flag("--gizmo", options_.gizmo, "Draw the sun gizmo into a PNG or JPEG");
        render
            .add_option_function<std::string>(
                "--sweep", [this](const std::string& text) { options_.sweeps.push_back(text); },
                "Render each value of a scene key or of \"preset\"; if given again, each combination")
            ->type_name("KEY=V1,V2")
            ->trigger_on_parse();
        render
            .add_option("--random", options_.randomCount,
                        "Render this many pictures, each with values drawn from the sweeps' lists, or from ranges such "
                        "as 5..60 and 50..2000:log")
            ->transform(inUnit())
            ->check(CLI::Range(1, 1000000))
            ->needs("--sweep");
        render.add_option("--sweep-seed", options_.sweepSeed, "Picks those draws (0)")
            ->transform(inUnit())
            ->check(CLI::NonNegativeNumber)
            ->needs("--random");
        addClusterFlags(render);

        CLI::App& compare = addSceneCommand(
            "compare", "Measure a scene's error against the reference, or one EXR's against another", runCompare);
        compare.add_option("TRUTH", options_.truth, "If FILE is an EXR, the one to hold it against");
        addOutputs(compare, "Save a heat map, as PNG or JPEG");
        compare.add_option("--limit", options_.limit, "Exit with status 1 if the block error is over this, as in 6%");
        compare.add_option("--reference-samples", options_.referenceSamples, "Paths in each pixel (256)")
            ->transform(inUnit())
            ->check(CLI::Range(2, 65536));

        CLI::App& fog = addCommand("fog", "Lay fog over a photograph, or a folder of them, by its depth", runFog);
        addFogFlags(fog, options_);
        addClusterFlags(fog);
        addSun();
        addStudy();
        addMeasure();
        addExport();
        addSceneCommand("check", "Validate a scene or model without rendering", runCheck);
        addCommand("devices", "List the Vulkan devices, and name the denoiser", runDevices);
        addCommand("keys", "List every scene key, in Markdown; with --json, as a JSON Schema", runKeys);

        CLI::App& bench = addSceneCommand("bench", "Time frames while the sun moves", runBench);
        bench.add_option("--frames", options_.frames, "How many frames to time (24)")
            ->transform(inUnit())
            ->check(CLI::Range(1, 1000000));
        bench.add_flag("--orbit", options_.orbit, "Also swing the camera's heading");
        bench.add_option("--fly", options_.flight, "Also move the camera forward, by this many metres a frame")
            ->transform(inUnit("m"));
        bench
            .add_option("--move", options_.moved, "Also move a shape, model or light, such as shape.0, 0.02 m along x")
            ->allow_extra_args(false);
        bench.add_option("--step", options_.stepped, "KEY=AMOUNT: also add that much to a number of the scene")
            ->allow_extra_args(false);
        addOutputs(bench, "Save the last frame");
    }

    int run(std::vector<std::string> arguments) {
        // These two serve the build, and are not in the manual.
        if (arguments.size() == 1 && (arguments[0] == "--man-page" || arguments[0] == "--bash-completion")) {
            fmt::print("{}", arguments[0] == "--man-page" ? manPageOf(app_) : bashCompletionOf(app_));
            return 0;
        }
        if (impliesEdit(arguments)) arguments.insert(arguments.begin(), "edit");
        std::ranges::reverse(arguments);
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& shown) {
            return app_.exit(shown);
        } catch (const CLI::ParseError& error) {
            return console_.error(usageError(error));
        }
        const Result<void> done = capture([&] {
            // A command that opens no device would let a wrong --rays pass.
            deviceOptionsOf(options_);
            commands_.at(app_.get_subcommands().front())(options_, console_);
            if (std::fflush(stdout) != 0)
                fail(ErrorCode::Output, "cannot print the result: {}", std::generic_category().message(errno));
        });
        return done ? console_.status() : console_.error(done.error());
    }

private:
    CLI::Option* addOutputs(CLI::App& command, const std::string& help) {
        return command.add_option("-o,--output", options_.outputs, help + ". It may be given again")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->allow_extra_args(false);
    }

    void addClusterFlags(CLI::App& command) {
        ClusterFlags& flags = options_.cluster;
        command.add_flag("--dask", flags.dask, "Share the work among Dask workers on this machine");
        CLI::Option* workers = command.add_option("--workers", flags.workers, "How many of those to start");
        workers->transform(inUnit())->check(CLI::Range(1, 1024));
        command.add_option("--scheduler", flags.scheduler, "Share the work on a Dask cluster that is running")
            ->type_name("ADDRESS")
            ->excludes(workers);
    }

    void addSun() {
        CLI::App& sun =
            addCommand("sun", "Say where the sun and the moon stand, and when the sun rises and sets", runSun);
        const auto ofPlace = [&](const std::string& flags, const std::string& key, const char* form, const char* help) {
            sun.add_option_function<std::string>(
                   flags, [this, key](const std::string& text) { options_.sun.place.emplace_back(key, text); }, help)
                ->type_name(form);
        };
        ofPlace("CITY,--city", "city", "NAME", "Gives the coordinates and the zone: Oslo, or \"Paris, France\"");
        ofPlace("--lat,--latitude", "latitude", "DEG", "59.91, 59.91N or \"59 54 36 N\"");
        ofPlace("--lon,--longitude", "longitude", "DEG", "East is positive");
        ofPlace("--time", "time", "TIME", "\"2026-03-21 08:30\", or \"2026-03-21 sunset-30min\" (now)");
        ofPlace("--zone", "zone", "NAME", "An IANA name such as Europe/Oslo, or an offset");
        ofPlace("--altitude", "altitude", "M", "Above the sea");
        ofPlace("--weather", "weather", "FILE", "An EPW file, which gives the place, the zone and the visibility");
        sun.add_option("--pressure", options_.sun.air.pressure, "hPa, for refraction (the altitude's usual)")
            ->transform(inUnit("hPa"));
        sun.add_option("--temperature", options_.sun.air.temperature, "Celsius, for refraction (10)")
            ->transform(inUnit("C"));
        sun.add_option("--delta-t", options_.sun.air.deltaT, "TT - UT in seconds (the date's)")->transform(inUnit("s"));
    }

    void addStudy() {
        CLI::App& study =
            addSceneCommand("study", "Draw a sheet of shadows, or count the hours of direct sun", runStudy);
        StudyFlags& flags = options_.study;
        const auto repeatable = [&](const char* names, std::vector<std::string>& values, const char* help) {
            return addRepeatable(study, names, values, help);
        };
        addOutputs(study, "A .png or .jpg; for sun hours also .pdf, .exr or .csv")->required();
        study.add_flag("--sun-hours", flags.sunHours, "Count the hours of direct sun, and not draw shadows");
        repeatable("--dates,--date", flags.dates, "2026-03-21,2026-06-21, or 2026-03-01..2026-03-31");
        repeatable("--times", flags.times, "09:00,12:00,sunset-1h, or 08:00..18:00");
        study.add_option("--step", flags.step, "Minutes within a range of times (60 for a sheet, 10 for sun hours)")
            ->transform(inUnit("min"));
        study.add_option("--every", flags.every, "Days within a range of dates (1, or 7 for over a fortnight)")
            ->transform(inUnit("day"));
        study.add_option("--view", flags.view, "plan or camera");
        study.add_option("--plane", flags.plane, "Count sun hours on the level plane at this height")
            ->transform(inUnit("m"))
            ->type_name("Y");
        addPointFlags(study);
    }

    static CLI::Option* addRepeatable(CLI::App& command, const char* names, std::vector<std::string>& values,
                                      const char* help) {
        return command.add_option(names, values, help)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->allow_extra_args(false);
    }

    void addPointFlags(CLI::App& command) {
        addRepeatable(command, "--point", options_.study.points,
                      "Add a named point. Three more numbers give the way that it faces")
            ->type_name("NAME=X,Y,Z");
        command.add_flag("--windows", options_.study.windows, "Add a point on the outside of each window");
    }

    void addMeasure() {
        CLI::App& command = addSceneCommand("measure", "Measure lux, daylight, glare or hours of sun", runMeasure);
        MeasureFlags& flags = options_.measure;
        addOutputs(command, "A sheet as .pdf or .png, or the numbers as .csv or .exr");
        command.add_option("--metric", flags.metric, "lux, daylight-factor, annual, glare or sun-hours")
            ->type_name("NAME");
        command.add_option("--plane", options_.study.plane, "Measure on a level grid at this height")
            ->transform(inUnit("m"))
            ->type_name("Y");
        command.add_option("--grid", flags.grid, "Metres between a grid's sensors (0.5)")
            ->transform(inUnit("m"))
            ->type_name("M");
        command.add_option("--area", flags.area, "Two corners of the plane (the rooms that it cuts)")
            ->type_name("X,Z,X,Z");
        addRepeatable(command, "--surface", flags.surfaces, "Measure on a shape, or on a model's node or material")
            ->type_name("NAME");
        addPointFlags(command);
        addRepeatable(command, "--dates,--date", options_.study.dates,
                      "For sun hours: 2026-03-21, or 2026-03-01..2026-03-31");
        command.add_option("--before", flags.before, "Compare with this scene")->type_name("FILE");
        addRepeatable(command, "--without", flags.without, "Compare with the scene without this shape or model")
            ->type_name("NAME");
        command.get_option("--samples")->description("The most paths for each sensor");
        command.get_option("--noise-target")
            ->description("The standard error at which a value is done (0.5% at points, 2% on a grid)");
        command.get_option("--time-limit")->description("Stop after this many seconds");
    }

    void addExport() {
        CLI::App& command =
            addSceneCommand("export", "Write the sky, lights, camera and fog for other programs", runExport);
        command.add_option("-o,--output", options_.output, "A folder")
            ->required()
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
        command
            .add_option("--engine", options_.engines,
                        "Add the settings of unreal, unity or godot, or the whole scene for blender")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->allow_extra_args(false)
            ->delimiter(',');
        command.add_option("--sky-width", options_.skyWidth, "Pixels round the sky (2048)")->transform(inUnit("px"));
    }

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
        added
            .add_option("FILE", scene.file,
                        "A scene (.toml) or a model (.gltf, .glb, .obj, .fbx, .dae, .ifc, .kmz, .ply, .stl)")
            ->required();
        shorthand("--size", scene.size, "WxH", "The picture's size: 1920x1080, 1080p or 4K");
        shorthand("--quality", scene.quality, "NAME", "draft, realtime, final or reference");
        shorthand("--samples", scene.samples, "N", "Frames to average, or paths in each pixel");
        shorthand("--time-limit", scene.timeLimit, "S", "Stop the reference after this many seconds");
        shorthand("--noise-target", scene.noiseTarget, "SHARE", "Stop the reference at this noise, as in 0.02");
        shorthand("--preset", scene.preset, "NAME",
                  fmt::format("{}; or one of your own, or a scene file", fmt::join(presetNames(), ", ")));
        for (const auto& [flag, names] : {std::pair("--shot", &scene.shots), std::pair("--look", &scene.looks)}) {
            added
                .add_option(flag, *names,
                            fmt::format("A [[{}]] of the scene. render also takes several, or all", flag + 2))
                ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                ->allow_extra_args(false)
                ->type_name("NAME");
        }
        shorthand("--visibility", scene.visibility, "M",
                  "Metres, of the first fog, which is laid on the ground if there is none");
        shorthand("--clouds", scene.clouds, "SHARE",
                  "The cover of the first layer of clouds, which is added if there is none");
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
            return {.message = error.what(),
                    .remedy = std::string_view(error.what()).ends_with('?') ? "" : "See --help"};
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
        const std::string typed = strays.front().substr(0, strays.front().find('='));
        return {.message = fmt::format("unknown {} \"{}\"", typed.starts_with('-') ? "flag" : "command", typed),
                .remedy = suggest(typed, std::vector<std::string_view>(known.begin(), known.end()))};
    }

    CLI::App app_{"Airlight: physical sky, sun and fog for any model", "airlight"};
    std::map<const CLI::App*, Command> commands_;
    Options options_;
    Console console_;
};

}  // namespace

int runCommandLine(int argc, char** argv, const Command& edit, const FarmSource& farms) {
    platform::surviveFileSizeLimit();
    return capture([&] { return CommandLine(edit, farms).run({argv + 1, argv + argc}); }).value_or(1);
}

}  // namespace airlight::cli
