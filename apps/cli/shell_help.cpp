#include "shell_help.h"

#include <airlight/assets.h>
#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace airlight::cli {
namespace {

std::string roffOf(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        if (letter == '-' || letter == '\\') escaped += '\\';
        escaped += letter == '\\' ? 'e' : letter;
    }
    return escaped;
}

std::vector<const CLI::Option*> shownOptions(const CLI::App& command) {
    return command.get_options([](const CLI::Option* option) { return !option->get_group().empty(); });
}

std::string roffOfOptions(const CLI::App& command) {
    std::string text;
    for (const CLI::Option* option : shownOptions(command)) {
        if (option == command.get_help_ptr() && command.get_parent() != nullptr) continue;
        const std::string form = option->get_type_name();
        const bool takesValue = option->nonpositional() && option->get_items_expected_max() > 0;
        text +=
            fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roffOf(option->get_name(false, true)),
                        takesValue ? roffOf(form.substr(0, form.find(':'))) : "", roffOf(option->get_description()));
    }
    return text;
}

std::string flagsOf(const CLI::App& command) {
    std::string words;
    for (const CLI::Option* option : shownOptions(command)) {
        for (const std::string& name : option->get_lnames()) words += " --" + name;
    }
    return words;
}

}  // namespace

std::string manPageOf(const CLI::App& app) {
    std::string commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands += fmt::format(".SS airlight {}\n{}.\n{}", command->get_name(), roffOf(command->get_description()),
                                roffOfOptions(*command));
    }
    return fmt::format(R"(.TH AIRLIGHT 1 "" "Airlight {}"
.SH NAME
airlight \- physical sky, sun and fog for any model
.SH SYNOPSIS
.B airlight
[\fICOMMAND\fR] [\fIFILE\fR] [\fIOPTIONS\fR]
.SH DESCRIPTION
FILE is a scene or a model. Results go to standard output; progress, warnings and errors to standard error.
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
0 when done; 1 if the run failed or a comparison passed its limit; 2 for bad input or usage.
.SH EXAMPLES
airlight render house.glb \-\-preset misty\-dawn \-o house.png
.SH SEE ALSO
The manual, in share/doc/airlight of the installation.
)",
                       version(), roffOfOptions(app), commands);
}

std::string bashCompletionOf(const CLI::App& app) {
    std::vector<std::string> names;
    std::string cases;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
        cases += fmt::format("            {}) flags+=\"{}\"; commands=; break ;;\n", names.back(), flagsOf(*command));
    }
    return fmt::format(R"sh(# Bash completion for airlight. Where it offers no word, the shell offers files.
_airlight() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} flags="{}" commands="{}" word words
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case $word in
{}        esac
    done
    case ${{COMP_WORDS[COMP_CWORD-1]}} in
        --preset) words="{}" ;;
        --quality) words="draft realtime final reference" ;;
        --device) words="auto cpu gpu" ;;
        --rays) words="auto device cpu" ;;
        --engine) words="unreal unity godot blender" ;;
        --blend) words="linear encoded" ;;
        *) if [[ $typed == -* ]]; then words=$flags; else words=$commands; fi ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _airlight airlight
)sh",
                       flagsOf(app), fmt::join(names, " "), cases, fmt::join(presetNames(), " "));
}

}  // namespace airlight::cli
