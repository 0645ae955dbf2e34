from itertools import product

from terhia_lint.document.leaves import parsed_leaves, plain_leaves

FIRST = ["x", "> x", "- x", "1. x", "12. x", "123. x", "# x", "###### x", "####### x", "---", " x", ""]
LATER = ["", "x", "> x", "- x", "    x", "    - x", "  x", "---"]


def test_shapes_read_without_the_parser_are_read_as_the_parser_reads_them():
    runs = [
        "\n".join([first, *rest]) for first in FIRST for n in range(5) for rest in product(LATER, repeat=n)
    ]
    plain = {shapes: found for shapes in runs if (found := plain_leaves(shapes))}
    assert len(plain) > 100
    assert plain == {shapes: parsed_leaves(shapes) for shapes in plain}
