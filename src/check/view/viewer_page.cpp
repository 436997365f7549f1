
#include "base/text.h"
#include "check/view/drawing.h"

#include "embedded/viewer.h"

namespace rwd {

std::string viewer_page(const Json& boot) {
  std::string_view html;
  std::string_view style;
  Json imports = Json::object({});
  for (std::size_t i = 0; i < embedded::viewer::names.size(); ++i) {
    const std::string_view name = embedded::viewer::names[i];
    const std::string_view content = embedded::viewer::contents[i];
    if (name == "page.html") html = content;
    if (name == "page.css") style = content;
    // An import map lets the modules stay as they are written, with no bundler.
    if (name.ends_with(".js")) {
      imports.add("#viewer/" + std::string(name),
                  "data:text/javascript;base64," + base64(std::as_bytes(std::span(content))));
    }
  }
  std::string page = replace_all(html, "/*STYLE*/", style);
  page = replace_all(page, "/*IMPORTS*/", Json::object({{"imports", imports}}).text());
  // Last, so that users' text is never searched for a placeholder. With no `<` it cannot end the
  // script.
  return replace_all(page, "/*DATA*/", replace_all(boot.text(), "<", "\\u003c"));
}

}  // namespace rwd
