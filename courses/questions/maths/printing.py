"""Writes a tree back out, as LaTeX or as keyboard text."""

import re

from .notation import GREEK
from .tree import Node

_LIST, _SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(6)
_BINDING = {"add": _SUM, "neg": _SIGNED, "plus_minus": _SIGNED, "mul": _PRODUCT, "div": _PRODUCT, "mixed": _PRODUCT}
_BINDING |= {"list": _LIST, "pow": _POWER, "percent": _POWER}
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
_NOT_IN_LATEX = ("arcsec", "arccsc", "arccot", "sech", "csch")


class _Printer:
    symbols: dict[str, str]

    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma
        self.separator = "; " if decimal_comma else ", "

    def write(self, node: Node, binding: int = _LIST) -> str:
        text = self.bare(node)
        return self.bracket(text, "()") if _BINDING.get(node.op, _ATOM) < binding else text

    def bare(self, node: Node) -> str:
        args = node.args
        match node.op:
            case "number":
                return node.text.replace(".", self.symbols[","]) if self.decimal_comma else node.text
            case "pi" | "infinity" | "undefined":
                return self.symbols[node.op]
            case "add":
                return self.write(args[0], _SIGNED) + "".join(map(self.later_term, args[1:]))
            case "neg" | "plus_minus":
                return self.symbols[node.op] + self.write(args[0], _PRODUCT)
            case "mul":
                left, right = self.write(args[0], _SIGNED), self.write(args[1], self.factor_binding(args[1]))
                return left + self.times(left, right) + right
            case "percent":
                return self.write(args[0], _ATOM) + self.symbols["%"]
            case "relation":
                signs = [f" {self.symbols.get(sign, sign)} " for sign in node.text]
                return "".join(sign + self.write(side) for sign, side in zip(["", *signs], args, strict=True))
            case "list":
                joint = self.separator if node.text == "," else self.symbols.get(node.text, "")
                return joint.join(self.write(item, _SUM) for item in args) or self.symbols["∅"]
            case "sequence":
                return self.bracket(self.separator.join(map(self.write, args)), node.text)
        return self.styled(node)

    def later_term(self, term: Node) -> str:
        if term.op in ("neg", "plus_minus"):
            return f" {self.symbols[term.op].strip()} {self.write(term.args[0], _PRODUCT)}"
        return " + " + self.write(term, _SIGNED)

    def factor_binding(self, factor: Node) -> int:
        return _POWER

    def bracket(self, text: str, brackets: str) -> str:
        return brackets[0] + text + brackets[1]

    def times(self, left: str, right: str) -> str:
        raise NotImplementedError

    def styled(self, node: Node) -> str:
        raise NotImplementedError


class _Keyboard(_Printer):
    symbols = {",": ",", "pi": "pi", "infinity": "inf", "undefined": "undefined", "neg": "-", "plus_minus": "+/-"}
    symbols |= {"%": "%", "≤": "<=", "≥": ">=", "≠": "!=", "or": " or ", "and": " and ", "∅": "{}"}

    def times(self, left: str, right: str) -> str:
        after_number = left[-1].isdigit() and re.match(r"[a-df-zA-DF-Z]", right) and "_" not in left
        return "" if "/" not in left and (after_number or right[0] == "(") else "*"

    def styled(self, node: Node) -> str:
        args = node.args
        match node.op:
            case "variable":
                return re.sub(r"_(\w\w+)", r"_{\1}", node.text)
            case "mixed":
                return "{} {}/{}".format(*(part.text for part in args))
            case "div":
                return f"{self.write(args[0], _SIGNED)}/{self.write(args[1], _POWER)}"
            case "pow":
                return f"{self.write(args[0], _ATOM)}^{self.write(args[1], _ATOM)}"
            case "abs":
                return f"abs({self.write(args[0])})"
            case "root" if args[1].op not in ("number", "variable"):
                return f"({self.write(args[0], _ATOM)}^(1/{self.write(args[1], _ATOM)}))"
            case "root":
                name = {"2": "sqrt", "3": "cbrt"}.get(args[1].text, f"root[{self.write(args[1])}]")
                return f"{name}({self.write(args[0])})"
        base = f"_({self.write(args[1])})" if len(args) > 1 else ""
        return f"{node.text}{base}({self.write(args[0])})"


class _Latex(_Printer):
    symbols = {",": "{,}", "pi": r"\pi ", "infinity": r"\infty ", "undefined": r"\text{undefined}", "neg": "-"}
    symbols |= {"plus_minus": r"\pm ", "%": r"\%", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∅": r"\emptyset"}
    symbols |= {"or": r"\text{ or }", "and": r"\text{ and }"}

    def factor_binding(self, factor: Node) -> int:
        return _PRODUCT if factor.op == "div" else _POWER

    def bracket(self, text: str, brackets: str) -> str:
        return rf"\left{brackets[0]}{text}\right{brackets[1]}"

    def times(self, left: str, right: str) -> str:
        if right.startswith("10^"):
            return r" \times "
        return r" \cdot " if right[0].isdigit() or right.startswith(r"\frac") else ""

    def styled(self, node: Node) -> str:
        parts = [self.write(part) for part in node.args]
        match node.op:
            case "variable":
                letter, _, subscript = node.text.partition("_")
                name = f"\\{_GREEK_NAMES[letter]} " if letter in _GREEK_NAMES else letter
                return f"{name.strip()}_{{{subscript}}}" if subscript else name
            case "mixed":
                return r"{}\frac{{{}}}{{{}}}".format(*parts)
            case "div":
                return r"\frac{{{}}}{{{}}}".format(*parts)
            case "pow":
                base = self.bracket(parts[0], "()") if node.args[0].op in _BINDING else parts[0]
                return f"{base}^{{{parts[1]}}}"
            case "abs":
                return self.bracket(parts[0], "||")
            case "root":
                return rf"\sqrt{{{parts[0]}}}" if parts[1] == "2" else rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
        base = f"_{{{parts[1]}}}" if len(parts) > 1 else ""
        name = rf"\operatorname{{{node.text}}}" if node.text in _NOT_IN_LATEX else f"\\{node.text}"
        return f"{name}{base}{self.bracket(parts[0], '()')}"

    def write(self, node: Node, binding: int = _LIST) -> str:
        rows = node.args
        if node.op == "sequence" and node.text == "[]" and all(row.op == "sequence" for row in rows):
            body = r" \\ ".join(" & ".join(map(self.write, row.args)) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        return super().write(node, binding)


def as_latex(node: Node, decimal_comma: bool = False) -> str:
    return _Latex(decimal_comma).write(node).strip()


def as_keyboard(node: Node, decimal_comma: bool = False) -> str:
    return _Keyboard(decimal_comma).write(node)
