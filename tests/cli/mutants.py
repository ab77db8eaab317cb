"""Small edits of Java text that change what it does, of the kinds that mutation testing makes."""

import re
from collections.abc import Iterator

COMMENT_OR_LITERAL = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'')
# Binary operators are known by the spaces around them, which generics and wildcards lack.
OPERATORS = {
    "negated condition": {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    "shifted boundary": {"<": "<=", "<=": "<", ">": ">=", ">=": ">"},
    "swapped operator": {"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "&&": "||", "||": "&&", "+=": "-=",
                         "-=": "+="},
}


def closing(code: str, start: int) -> int:
    """The index of the parenthesis that closes the one at `start`."""
    depth = 0
    for index in range(start, len(code)):
        depth += {"(": 1, ")": -1}.get(code[index], 0)
        if not depth:
            return index
    raise ValueError(f"the parenthesis at {start} is never closed")


def edits(text: str) -> Iterator[tuple[str, int, int, str]]:
    code = COMMENT_OR_LITERAL.sub(lambda m: (" " if m[0][0] == "/" else '"') * len(m[0]), text)
    for match in re.finditer(r"(?<=\s)[-+*/%<>=!&|]{1,2}(?=\s)", code):
        for kind, table in OPERATORS.items():
            if match[0] in table:
                yield kind, match.start(), match.end(), table[match[0]]
    for match in re.finditer(r"\+\+|--", code):
        yield "swapped operator", match.start(), match.end(), "--" if match[0] == "++" else "++"
    for match in re.finditer(r"\b(?:if|while)\s*(?=\()", code):
        end = closing(code, match.end()) + 1
        yield "negated condition", match.end(), end, f"(!{text[match.end():end]})"
    for match in re.finditer(r"(?<=[;{}])\s*([\w.]+)(?=\()", code):
        end = closing(code, match.end()) + 1
        if code[end] == ";":
            yield "removed call", match.start(1), end + 1, ""
    for match in re.finditer(r"\breturn ([^;{]+);", code):
        yield "replaced return", match.start(1), match.end(1), {"null": "this", "true": "false"}.get(match[1], "null")
    for match in re.finditer(r"(?<![\w.])\d+(?![\w.])", code):
        yield "changed constant", match.start(), match.end(), str(int(match[0]) + 1)


def mutants(text: str) -> list[tuple[str, int, str]]:
    """Each mutant as (kind, line, text)."""
    return [(kind, text.count("\n", 0, start) + 1, text[:start] + new + text[end:])
            for kind, start, end, new in edits(text)]
