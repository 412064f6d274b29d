// Writes a C++ header that holds a compiled shader, and what it reads and writes. Usage: embed_shader NAME SPV HEADER
#include <spirv_cross_c.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <sstream>
#include <vector>

namespace {

/// The elements of an array, in the header's words.
struct List {
    std::ostringstream text;
    int count = 0;

    std::ostream& next() { return text << (count++ > 0 ? ", " : ""); }
};

bool isDecorated(spvc_compiler compiler, const spvc_reflected_resource& resource, spvc_resource_type type,
                 SpvDecoration decoration) {
    if (type != SPVC_RESOURCE_TYPE_STORAGE_BUFFER)
        return spvc_compiler_has_decoration(compiler, resource.id, decoration) != 0;
    const SpvDecoration* all = nullptr;
    std::size_t count = 0;
    spvc_compiler_get_buffer_block_decorations(compiler, resource.id, &all, &count);
    return std::ranges::count(std::span(all, count), decoration) > 0;
}

void listResources(spvc_compiler compiler, List& bindings, List& uniforms) {
    spvc_set active = nullptr;
    spvc_resources resources = nullptr;
    spvc_compiler_get_active_interface_variables(compiler, &active);
    spvc_compiler_create_shader_resources_for_active_variables(compiler, &resources, active);
    for (const spvc_resource_type type :
         {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_IMAGE,
          SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE}) {
        const spvc_reflected_resource* found = nullptr;
        std::size_t count = 0;
        spvc_resources_get_resource_list_for_type(resources, type, &found, &count);
        for (const spvc_reflected_resource& resource : std::span(found, count)) {
            const unsigned slot = spvc_compiler_get_decoration(compiler, resource.id, SpvDecorationBinding);
            const bool stores = type == SPVC_RESOURCE_TYPE_STORAGE_BUFFER || type == SPVC_RESOURCE_TYPE_STORAGE_IMAGE;
            bindings.next() << std::boolalpha << "{" << slot << ", "
                            << !(stores && isDecorated(compiler, resource, type, SpvDecorationNonReadable)) << ", "
                            << (stores && !isDecorated(compiler, resource, type, SpvDecorationNonWritable)) << "}";
            if (type != SPVC_RESOURCE_TYPE_UNIFORM_BUFFER) continue;
            const spvc_buffer_range* ranges = nullptr;
            std::size_t rangeCount = 0;
            spvc_compiler_get_active_buffer_ranges(compiler, resource.id, &ranges, &rangeCount);
            for (const spvc_buffer_range& range : std::span(ranges, rangeCount))
                uniforms.next() << "{" << slot << ", " << range.offset << ", " << range.range << "}";
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    std::ifstream file(arguments[2], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    std::vector<SpvId> spirv(bytes.size() / sizeof(SpvId));
    std::memcpy(spirv.data(), bytes.data(), std::span(spirv).size_bytes());

    spvc_context context = nullptr;
    spvc_parsed_ir parsed = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_context_create(&context);
    if (spvc_context_parse_spirv(context, spirv.data(), spirv.size(), &parsed) != SPVC_SUCCESS) {
        std::cerr << arguments[2] << ": " << spvc_context_get_last_error_string(context) << '\n';
        return 1;
    }
    spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler);
    List words;
    List bindings;
    List uniforms;
    List constants;
    for (const SpvId word : spirv) words.next() << word;
    listResources(compiler, bindings, uniforms);
    const spvc_specialization_constant* found = nullptr;
    std::size_t constantCount = 0;
    spvc_compiler_get_specialization_constants(compiler, &found, &constantCount);
    for (const spvc_specialization_constant& constant : std::span(found, constantCount))
        constants.next() << constant.constant_id;
    spvc_context_destroy(context);

    std::string name = arguments[1];
    std::ranges::replace(name, '.', '_');
    std::ofstream header(arguments[3]);
    header << "// Generated from " << arguments[1] << ".\n#pragma once\n\n#include <array>\n\n"
           << "#include \"gpu/shader.h\"\n\nnamespace airlight::shaders {\n\n";
    std::string members;
    const auto define = [&](const char* type, const char* suffix, const List& list) {
        header << "inline constexpr std::array<" << type << ", " << list.count << "> " << name << suffix << "{{"
               << list.text.str() << "}};\n";
        members += ", " + name + suffix;
    };
    define("std::uint32_t", "_words", words);
    define("gpu::ShaderBinding", "_bindings", bindings);
    define("gpu::UniformRange", "_uniforms", uniforms);
    define("std::uint32_t", "_constants", constants);
    header << "inline constexpr gpu::Shader " << name << "{\"" << arguments[1] << "\"" << members << "};\n\n}\n";
    return header.flush() ? 0 : 1;
}
