"""The pages lead somewhere, and describe what is there."""

import re
from xml.etree import ElementTree

import msgspec
import pytest

from core.packs.art.kit import Scene
from core.packs.art.pictures import scene_svg
from core.review.hand_rows import HandRow
from core.review.result_rows import ResultRow
from core.review.rows import DialRow
from tests.docs.manual import PAGES, code_in, read, sections, without_blocks
from tests.support.server import ROOT


def links(page):
    """The relative ones, written in place or as references."""
    found = re.findall(r"(?m)(?:\]\(|^\[[^]]+\]: *)([^)\s]+)", without_blocks(read(page)))
    return [link for link in found if not re.match(r"[a-z]+:", link)]


def anchors(page):
    """As GitHub makes them: a repeated heading is numbered."""
    headings = re.findall(r"(?m)^#+ (.*)", without_blocks(read(page)))
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{slug}-{n}" if n else slug for slug in slugs for n in range(slugs.count(slug))}


def resolves(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(PAGES[1:]) - linked == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    code = "\n".join(code.text for code in code_in(read(page)))
    paths = re.findall(
        r"(?<![\w/])(?:\.ci|core|dashboard|data|examples|installer|tests)/[\w./<>-]+", code
    )
    paths += re.findall(r"streamlit run (\S+)", code)
    paths += [f"{name.replace('.', '/')}*" for name in re.findall(r"-m (tests\.[\w.]+)", code)]
    assert [path for path in paths if not any(ROOT.glob(re.sub(r"<\w+>", "*", path)))] == []


def test_the_two_teachers_guides_have_the_same_sections_rows_steps_and_links():
    def outline(page):
        shape = re.findall(r"(?m)^(#+ |\||\d+\. |$)", read(page))
        return shape, links(ROOT / "docs" / page)[1:]  # the first leads to the other guide

    assert outline("teachers-guide.ko.md") == outline("teachers-guide.md")


@pytest.mark.parametrize(
    ("heading", "row"), [("Dials", DialRow), ("Hands", HandRow), ("Results", ResultRow)]
)
def test_every_column_of_an_export_is_described(heading, row):
    section = sections(read("notebook.md"))[heading]
    assert [name for name in row.__struct_fields__ if f"`{name}`" not in section] == []


def test_the_example_of_a_card_is_a_picture():
    [example] = [code.text for code in code_in(read("content.md")) if code.kind == "toml"]
    [scene] = msgspec.toml.decode(example, type=dict[str, Scene]).values()
    assert ElementTree.fromstring(scene_svg(scene)).get("viewBox") == "0 0 640 440"
