"""The rules' docstrings as documentation. `python -m terhia_lint.output.rule_docs` prints docs/rules.md."""

import re

from terhia_lint.rules import Rule, load_rule, rule_names


def rule_page(rule: Rule) -> str:
    return f"# {rule.name}\n\n{rule.documentation}"


def rule_list() -> str:
    width = max(map(len, rule_names()))
    return "\n".join(f"{name:<{width}}  {load_rule(name).summary}" for name in rule_names())


def rules_manual() -> str:
    rules = [load_rule(name) for name in rule_names()]
    index = "\n".join(f"| [{rule.name}](#{rule.name}) | {rule.summary} |" for rule in rules)
    pages = "\n\n".join(re.sub(r"^#", "##", rule_page(rule), flags=re.MULTILINE) for rule in rules)
    return (
        "# Rules\n\n"
        "`make docs` writes this page from the rules' docstrings; `terhia-lint explain RULE` prints one.\n\n"
        f"| Rule | Reports |\n|:--|:--|\n{index}\n\n{pages}\n"
    )


if __name__ == "__main__":
    print(rules_manual(), end="")
