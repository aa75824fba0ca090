#include "leafcast/formats/text_file.h"

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

std::vector<std::string_view> words_in(std::string_view line) {
    std::vector<std::string_view> words;
    while (!line.empty() && !line.starts_with("//")) {
        if (static_cast<unsigned char>(line[0]) <= ' ') {
            line.remove_prefix(1);
            continue;
        }
        const bool is_quoted = line[0] == '"';
        line.remove_prefix(is_quoted ? 1 : 0);
        size_t end = 0;
        while (end < line.size() && line[end] != '"' &&
               (is_quoted ||
                (static_cast<unsigned char>(line[end]) > ' ' && line.substr(end, 2) != "//")))
            ++end;
        words.push_back(line.substr(0, end));
        line.remove_prefix(std::min(end + (is_quoted ? 1 : 0), line.size()));
    }
    return words;
}

}  // namespace

Result<std::string> read_text(Bytes file) {
    return attempt([&] {
        check_limit(file.size(), limits::kTextBytes, "bytes of text");
        std::string_view text = as_text(file);
        // Without its mark, UTF-16 shows by the NUL beside its first letter.
        if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
            (text.size() >= 4 && (text[0] == '\0') != (text[1] == '\0')))
            refuse(Code::NotText,
                   "it is UTF-16 text, which the games cannot read: save it as UTF-8");
        if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
        std::string plain;
        for (size_t at = 0; (at = text.find("\xc2\xa0")) != std::string_view::npos;
             text.remove_prefix(at + 2))
            plain.append(text.substr(0, at)).push_back(' ');
        return plain.append(text);
    });
}

std::vector<TextLine> lines_of(std::string_view text) {
    std::vector<TextLine> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        lines.push_back({size_of(lines) + 1, line, words_in(line)});
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    }
    return lines;
}

std::string_view value_in(std::span<const TextLine> lines, std::string_view key) {
    std::string_view value;
    for (const TextLine& line : lines) {
        if (line.words.size() > 1 && same_name(line.words[0], key)) value = line.words[1];
    }
    return value;
}

}  // namespace leafcast
