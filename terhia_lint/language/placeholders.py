"""What authors leave where a number is yet to come."""

import re

PLACEHOLDER = re.compile(
    r"\?+|\b(?i:tb[acd]|to-?do|to come|fixme|wip|later|pending|undecided|placeholder|nn+|xx+)\b"
    r"|^[XN]$|_{2,}|…|\.{3}"
    r"|\b(?:\d*d)?(?:\d+[OolI]|[OolI]\d)[\dOolI]*\b"  # a letter for a digit
)
