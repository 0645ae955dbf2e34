import pytest
from support import load, write_files

from terhia_lint.cache.runs import probe
from terhia_lint.references.links import probed_paths

SITE = {"_config.yml": "title: Ferry\n"}


@pytest.mark.parametrize(
    ("link", "before", "after"),
    [
        ("[map](map.pdf)", {}, {"crew/map.pdf": ""}),
        ("[map](map.html)", {}, {"crew/map.mdx": ""}),
        ("![[map.png]]", {".obsidian/app.json": "", "art/a.png": ""}, {"art/map.png": ""}),
        ("[map](map.png)", {"art/map.png": ""}, {".obsidian/app.json": ""}),
        ("[map](/map/)", {**SITE, "a.html": ""}, {"a.html": "---\npermalink: /map/\n---\n"}),
        ("[map](/art/map.png)", {**SITE, "web/art/map.png": ""}, {"_config.yml": "source: web\n"}),
    ],
)
def test_whatever_mends_a_link_was_probed(tmp_path, link, before, after):
    rulebook = load(write_files(tmp_path, {"crew/pilot.md": f"# Pilot\n\n{link}\n", **before}))
    assert [reference.status for reference in rulebook.references] == ["missing"]
    probes = probe(*probed_paths(rulebook.books))
    assert probe(*probes) == probes
    write_files(tmp_path, after)
    assert [reference.status for reference in load(tmp_path).references] == ["external"]
    assert probe(*probes) != probes
