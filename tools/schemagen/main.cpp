// Turns a FlatBuffers schema into plain C++ aggregates and their reflection
// (snapshot/base/layout.h). flatc's own structs hide their fields behind accessors; ours are the
// model, so they are plain.

#include <cctype>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string>

#include <flatbuffers/idl.h>
#include <flatbuffers/util.h>

namespace {

namespace fb = flatbuffers;

std::string snake_case(const std::string& name) {
  std::string result;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !result.empty()) result += '_';
    result += static_cast<char>(std::tolower(letter));
  }
  return result;
}

std::string cpp_type(const fb::Type& type) {
  if (fb::IsVector(type)) return "std::vector<" + cpp_type(type.VectorType()) + ">";
  if (fb::IsString(type)) return "std::string";
  if (type.struct_def != nullptr) return type.struct_def->name;
  if (type.enum_def != nullptr) return type.enum_def->name;
  if (fb::IsBool(type.base_type)) return "bool";
  if (fb::IsFloat(type.base_type)) return "float";
  return (fb::IsUnsigned(type.base_type) ? "std::uint" : "std::int") +
         std::to_string(8 * fb::SizeOf(type.base_type)) + "_t";
}

void write_enum(std::ostream& out, const fb::EnumDef& definition) {
  out << "enum class " << definition.name << " : std::uint8_t {";
  for (const fb::EnumVal* value : definition.Vals()) out << ' ' << value->name << ',';
  out << " };\n\n";
}

void write_labels(std::ostream& out, const fb::EnumDef& definition) {
  out << "template <>\ninline constexpr std::string_view labels_of<" << definition.name
      << ">[] = {";
  for (const fb::EnumVal* value : definition.Vals())
    out << '"' << snake_case(value->name) << "\", ";
  out << "};\n\n";
}

void write_members(std::ostream& out, const fb::StructDef& definition) {
  for (const std::string& line : definition.doc_comment) out << "///" << line << '\n';
  out << "struct " << definition.name << " {\n";
  for (const fb::FieldDef* field : definition.fields.vec) {
    for (const std::string& line : field->doc_comment) out << "  ///" << line << '\n';
    const fb::Type& type = field->value.type;
    const bool optional =
        type.base_type == fb::BASE_TYPE_STRUCT && !type.struct_def->fixed && !field->IsRequired();
    const fb::Value* init = field->attributes.Lookup("init");
    out << "  " << (optional ? "std::optional<" + cpp_type(type) + ">" : cpp_type(type)) << ' '
        << field->name << '{' << (init != nullptr ? init->constant : "") << "};\n";
    // Named padding is zeroed and copied like any field, so equal rows have equal bytes.
    if (field->padding != 0) {
      out << "  std::uint8_t " << field->name << "_padding[" << field->padding << "]{};\n";
    }
  }
  out << "};\n\n";
}

void write_layout(std::ostream& out, const fb::StructDef& definition) {
  const std::string& name = definition.name;
  out << "static_assert(sizeof(" << name << ") == " << definition.bytesize << ");\n"
      << "template <>\ninline constexpr Field fields_of<" << name << ">[] = {\n";
  for (const fb::FieldDef* field : definition.fields.vec) {
    out << "  describe<" << cpp_type(field->value.type) << ">(\"" << field->name << "\", "
        << field->value.offset << "),\n";
  }
  out << "};\n\n";
}

void write_visitor(std::ostream& out, const fb::StructDef& definition) {
  const std::string& name = definition.name;
  out << "template <class Visit>\nvoid for_each_member(const " << name << "&, Visit&& visit) {\n";
  for (const fb::FieldDef* field : definition.fields.vec) {
    out << "  visit(Member{\"" << field->name << "\", " << field->value.offset << "}, &" << name
        << "::" << field->name << ");\n";
  }
  out << "}\n\n";
}

/// NAME_types.h has the plain types, and NAME.h adds their reflection.
bool write_headers(const std::filesystem::path& folder, const fb::Parser& parser,
                   const std::filesystem::path& schema) {
  const std::string stem = schema.stem();
  std::ofstream types(folder / (stem + "_types.h"));
  std::ofstream reflection(folder / (stem + ".h"));
  const std::string opening = "// Generated from " + stem + ".fbs. Do not edit.\n#pragma once\n\n";
  types << opening
        << "#include <cstdint>\n#include <optional>\n#include <string>\n#include <vector>\n\n";
  reflection << opening << "#include \"snapshot/base/layout.h\"\n#include \"rwd/schema/" << stem
             << "_types.h\"\n";
  for (const std::filesystem::path file : parser.GetIncludedFilesRecursive(schema)) {
    if (file == schema) continue;
    types << "#include \"rwd/schema/" << file.stem().string() << "_types.h\"\n";
    reflection << "#include \"rwd/schema/" << file.stem().string() << ".h\"\n";
  }
  for (std::ofstream* out : {&types, &reflection}) *out << "\nnamespace rwd {\n\n";
  // The parser marks what came from included schemas as `generated`.
  for (const fb::EnumDef* definition : parser.enums_.vec) {
    if (definition->generated) continue;
    write_enum(types, *definition);
    write_labels(reflection, *definition);
  }
  for (const fb::StructDef* definition : parser.structs_.vec) {
    if (definition->generated) continue;
    write_members(types, *definition);
    (definition->fixed ? write_layout : write_visitor)(reflection, *definition);
  }
  for (std::ofstream* out : {&types, &reflection}) *out << "}  // namespace rwd\n" << std::flush;
  return types && reflection;
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  std::string text;
  if (arguments.size() != 3 || !fb::LoadFile(arguments[1], false, &text)) {
    std::cerr << "usage: schemagen SCHEMA.fbs FOLDER\n";
    return 2;
  }
  fb::Parser parser;
  if (!parser.Parse(text.c_str(), nullptr, arguments[1])) {
    std::cerr << parser.error_ << '\n';
    return 1;
  }
  return write_headers(arguments[2], parser, arguments[1]) ? 0 : 1;
}
