"""The ways in which editors and exporters save the same book. Each form maps text to text, or to bytes."""

import re
import textwrap
import unicodedata

HEADING = re.compile(r"^(#{1,6}) (.+)$")
BULLET = re.compile(r"^( *)- ")
MARGIN = re.compile(r"(> )?( *(?:- |\d+\. )?)")


def by_line(change):
    """Apply `change` to each line outside fenced blocks."""

    def form(text):
        parts = re.split(r"(^```.*?^```$)", text, flags=re.MULTILINE | re.DOTALL)
        parts[::2] = ["\n".join(map(change, part.split("\n"))) for part in parts[::2]]
        return "".join(parts)

    return form


def is_prose(line):
    return bool(line) and line[0] not in "#|" and line != "---"


def is_row(line):
    return line.startswith("|")


def is_delimiter(line):
    return is_row(line) and not line.strip("|:- ")


def wrapped(width):
    def wrap(line):
        if not is_prose(line):
            return line
        margin = MARGIN.match(line)
        lines = textwrap.wrap(
            line[margin.end() :],
            width,
            initial_indent=margin[0],
            subsequent_indent=(margin[1] or "") + " " * len(margin[2]),
            break_long_words=False,
            break_on_hyphens=False,
        )
        return "\n".join(lines) or line

    return by_line(wrap)


def sentence_a_line(line):
    if not is_prose(line):
        return line
    margin = MARGIN.match(line)
    indent = "\n" + (margin[1] or "") + " " * len(margin[2])
    return margin[0] + re.sub(r"(?<=[.!?]) (?=[A-Z])", indent, line[margin.end() :])


def underlined(line):
    match = HEADING.match(line)
    return f"{match[2]}\n{'=-'[len(match[1]) - 1] * 5}" if match and len(match[1]) < 3 else line


def google_docs(line):
    if is_delimiter(line):
        return "|" + " :---- |" * (line.count("|") - 1)
    if "`" in line or "](" in line or line == "---":
        return line
    if heading := HEADING.match(line):
        title = re.sub(r"^(\d+)\. ", r"\1\\. ", heading[2])
        return f"{heading[1]} **{title}** {{#heading}}" if "*" not in title else line
    line = re.sub(r"(?<=.)(?<!\\)([+=\[\]#~<!_])", r"\\\1", line)
    return BULLET.sub(r"\1* ", re.sub(r"(?<=\S )-", r"\\-", line))


def underscores(line):
    line = re.sub(r"(?<![\w*])\*\*([^*]+)\*\*(?![\w*])", r"__\1__", line)
    return re.sub(r"(?<![\w*])\*([^*\s][^*]*)\*(?![\w*])", r"_\1_", line)


def commented(line):
    if is_row(line):
        return line + "\n<!-- checked | 3 + 4 = 9 -->"
    return (
        f"<!-- see §99 -->{line}"
        if line[:1].isalpha()
        else f"{line} <!-- note -->"
        if is_prose(line)
        else line
    )


def no_break_spaces(line):
    if is_delimiter(line):
        return line.replace("|", "\u00a0|\u00a0").strip()
    return re.sub(r"(?<=[#\d§|-]) | (?=[\d§|])", "\u00a0", line)


def curly(line):
    return re.sub(r'(?<![^\s(*\[])"', "“", line).replace('"', "”").replace("'", "’")


def garble(match):
    return match[0].encode().decode("cp1252")


def callouts(text):
    parts = text.split("```")
    parts[::2] = [re.sub(r"(?<=\n\n)([A-Z].*)(?=\n\n)", r"> [!note]\n> \1", part) for part in parts[::2]]
    return "```".join(parts)


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "front-matter": lambda text: f"---\ntitle: Rules §99\ntags:\n  - 2 + 2 = 5\n---\n{text}",
    "trailing-spaces": by_line(lambda line: line + "  "),
    "no-break-spaces": by_line(no_break_spaces),
    "hyphens": lambda text: text.replace("−", "-").replace("–", "-"),
    "letter-x": lambda text: text.replace("×", "x"),
    "curly-quotes": by_line(curly),
    "underscores": by_line(underscores),
    "bold-headings": by_line(lambda line: line if "*" in line else HEADING.sub(r"\1 **\2**", line)),
    "closed-headings": by_line(lambda line: HEADING.sub(r"\1 \2 \1", line)),
    "underlined-headings": by_line(underlined),
    "padded-tables": by_line(
        lambda line: re.sub(r"(?<!\\)\|", "   |  ", line).strip() if is_row(line) else line
    ),
    "tight-tables": by_line(lambda line: re.sub(r" *(?<!\\)\| *", "|", line) if is_row(line) else line),
    "no-outer-pipes": by_line(lambda line: line[1:-1].strip() if is_row(line) else line),
    "google-docs": by_line(google_docs),
    "wrapped-72": wrapped(72),
    "wrapped-80": wrapped(80),
    "wrapped-100": wrapped(100),
    "sentence-a-line": by_line(sentence_a_line),
    "star-bullets": by_line(lambda line: BULLET.sub(r"\1* ", line)),
    "plus-bullets": by_line(lambda line: BULLET.sub(r"\1+ ", line)),
    "round-bullets": by_line(lambda line: BULLET.sub("\\1•\t", line)),
    "callouts": callouts,
    "comments": by_line(commented),
    "entities": by_line(
        lambda line: line if "`" in line else line.replace("§", "&sect;").replace("×", "&times;")
    ),
    "garbled": by_line(lambda line: line if "`" in line else re.sub("[§×−–]", garble, line)),
}
