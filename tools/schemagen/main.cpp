// Turns a FlatBuffers schema into plain C++ aggregates and their reflection
// (base/layout.h). flatc's own structs hide their fields behind accessors; ours are the
// model, so they are plain.

#include <cctype>
#include <cstdlib>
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

/// The namespace within rwd, or nothing.
std::string inner_namespace(const fb::Definition& definition) {
  const std::vector<std::string>& parts = definition.defined_namespace->components;
  return parts.size() > 1 ? parts.back() : "";
}

/// As it is spelt within rwd.
std::string name_of(const fb::Definition& definition) {
  const std::string inner = inner_namespace(definition);
  return inner.empty() ? definition.name : inner + "::" + definition.name;
}

std::string cpp_type(const fb::Type& type) {
  if (fb::IsVector(type)) return "std::vector<" + cpp_type(type.VectorType()) + ">";
  if (fb::IsString(type)) return "std::string";
  if (type.struct_def != nullptr) return name_of(*type.struct_def);
  if (type.enum_def != nullptr) return name_of(*type.enum_def);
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
  out << "template <>\ninline constexpr std::string_view labels_of<" << name_of(definition)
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

/// The last argument of `describe`, if the field needs one.
std::string roles_of(const fb::FieldDef& field) {
  std::string roles;
  for (const std::string role : {"hidden", "label"}) {
    if (field.attributes.Lookup(role) != nullptr)
      roles += (roles.empty() ? ", {.is_" : ", .is_") + role + " = true";
  }
  return roles.empty() ? "" : roles + '}';
}

void write_layout(std::ostream& out, const fb::StructDef& definition) {
  const std::string name = name_of(definition);
  out << "static_assert(sizeof(" << name << ") == " << definition.bytesize << ");\n"
      << "template <>\ninline constexpr Field fields_of<" << name << ">[] = {\n";
  for (const fb::FieldDef* field : definition.fields.vec) {
    out << "  describe<" << cpp_type(field->value.type) << ">(\"" << field->name << "\", "
        << field->value.offset << roles_of(*field) << "),\n";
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

/// What the C++ that is written here would get wrong. Empty if there is nothing.
std::string find_unsupported(const fb::Parser& parser) {
  for (const fb::EnumDef* definition : parser.enums_.vec) {
    if (definition->underlying_type.base_type != fb::BASE_TYPE_UCHAR)
      return "enum " + definition->name + " must be a ubyte";
    for (std::int64_t position = 0; const fb::EnumVal* value : definition->Vals()) {
      if (value->GetAsInt64() != position++)
        return "enum " + definition->name + " must count from 0, with no explicit values";
    }
  }
  for (const fb::StructDef* definition : parser.structs_.vec) {
    for (const fb::FieldDef* field : definition->fields.vec) {
      const fb::Type& type = field->value.type;
      const std::string name = definition->name + '.' + field->name;
      if (type.base_type == fb::BASE_TYPE_DOUBLE || type.element == fb::BASE_TYPE_DOUBLE)
        return name + " is a double, and only float is supported";
      if (std::strtod(field->value.constant.c_str(), nullptr) != 0)
        return name + " has a default, and only 0 is supported";
    }
  }
  return {};
}

void write_opening(std::ostream& out, const std::filesystem::path& schema) {
  out << "// Generated from " << schema.filename().string()
      << " by `make schemas`. Do not edit.\n#pragma once\n\n";
}

/// The parser marks what came from included schemas as `generated`.
template <class Definition>
std::vector<const Definition*> own(const fb::SymbolTable<Definition>& table) {
  std::vector<const Definition*> definitions;
  for (const Definition* definition : table.vec) {
    if (!definition->generated) definitions.push_back(definition);
  }
  return definitions;
}

/// Puts what `write` writes into the namespace of the schema's own structs.
void in_own_namespace(std::ostream& out, const fb::Parser& parser, auto write) {
  const std::vector structs = own(parser.structs_);
  const std::string inner = structs.empty() ? "" : inner_namespace(*structs.front());
  if (!inner.empty()) out << "namespace " << inner << " {\n\n";
  write();
  if (!inner.empty()) out << "}  // namespace " << inner << "\n\n";
}

void write_types(std::ostream& out, const fb::Parser& parser) {
  in_own_namespace(out, parser, [&] {
    for (const fb::EnumDef* definition : own(parser.enums_)) write_enum(out, *definition);
    for (const fb::StructDef* definition : own(parser.structs_)) write_members(out, *definition);
  });
}

void write_reflection(std::ostream& out, const fb::Parser& parser) {
  for (const fb::EnumDef* definition : own(parser.enums_)) write_labels(out, *definition);
  for (const fb::StructDef* definition : own(parser.structs_))
    if (definition->fixed) write_layout(out, *definition);
  in_own_namespace(out, parser, [&] {
    for (const fb::StructDef* definition : own(parser.structs_))
      if (!definition->fixed) write_visitor(out, *definition);
  });
}

/// Writes schema/NAME.h under `root`. The types of basic.fbs are part of the library's interface,
/// so they go into an installed header, without their reflection.
bool write_headers(const std::filesystem::path& root, const fb::Parser& parser,
                   const std::filesystem::path& schema) {
  constexpr const char* standard_headers =
      "#include <cstdint>\n#include <optional>\n#include <string>\n#include <vector>\n\n";
  constexpr const char* installed_header = "rwd/basic_types.h";
  const bool is_installed = schema.stem() == "basic";
  if (is_installed) {
    std::filesystem::create_directories((root / "include" / installed_header).parent_path());
    std::ofstream types(root / "include" / installed_header);
    write_opening(types, schema);
    types << standard_headers << "namespace rwd {\n\n";
    write_types(types, parser);
    if (!(types << "}  // namespace rwd\n" << std::flush)) return false;
  }
  std::filesystem::create_directories(root / "schema");
  std::ofstream out(root / "schema" / schema.filename().replace_extension("h"));
  write_opening(out, schema);
  out << standard_headers;
  if (is_installed) out << "#include \"" << installed_header << "\"\n";
  for (const std::filesystem::path file : parser.GetIncludedFilesRecursive(schema)) {
    if (file != schema) out << "#include \"schema/" << file.stem().string() << ".h\"\n";
  }
  out << "#include \"base/layout.h\"\n\nnamespace rwd {\n\n";
  if (!is_installed) write_types(out, parser);
  write_reflection(out, parser);
  return static_cast<bool>(out << "}  // namespace rwd\n" << std::flush);
}

/// Returns what went wrong, or nothing.
std::string translate(const char* schema, const std::filesystem::path& root) {
  std::string text;
  if (!fb::LoadFile(schema, false, &text)) return "cannot read it";
  fb::Parser parser;
  if (!parser.Parse(text.c_str(), nullptr, schema)) return parser.error_;
  if (std::string unsupported = find_unsupported(parser); !unsupported.empty()) return unsupported;
  return write_headers(root, parser, schema) ? "" : "cannot write its header";
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  if (arguments.size() < 3) {
    std::cerr << "usage: rwd-schemagen SOURCE_FOLDER SCHEMA.fbs...\n";
    return 2;
  }
  for (const char* schema : arguments.subspan(2)) {
    if (const std::string error = translate(schema, arguments[1]); !error.empty()) {
      std::cerr << schema << ": " << error << '\n';
      return 1;
    }
  }
}
