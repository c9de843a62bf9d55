"""`command-line.md` against the real commands: nothing is missing, and nothing is made up."""

import re

import click
import pytest

from tests.docs.manual import PAGES, code_in, commands, read, sections

SECTIONS = sections(read("command-line.md"))
OPTION = r"(?<![\w-])--?[a-z][a-z-]*"


def usage(section):
    return "".join(code.text for code in code_in(section) if code.kind == "usage")


def options_of(command):
    if command is None:
        return set()
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    flags.update(command.context_settings.get("help_option_names", ()))
    return {flag for flag in flags if flag.startswith("-")}


def choices_of(parameter):
    if isinstance(parameter.type, click.Choice):
        return set(map(str, parameter.type.choices))
    return set(parameter.metavar.split("|")) if "|" in (parameter.metavar or "") else set()


def explained(section):
    """The options in the first column of a table."""
    return set(re.findall(OPTION, " ".join(re.findall(r"(?m)^\| (.*?) \| ", section))))


def mentioned(markdown):
    spans = (code.text for code in code_in(markdown) if code.kind == "inline")
    return {flag for span in spans for flag in re.findall(OPTION, span) if flag.startswith("--")}


def test_the_sections_with_a_usage_are_the_commands():
    assert {name for name, text in SECTIONS.items() if usage(text)} == set(commands())


@pytest.mark.parametrize("name", commands())
def test_a_section_has_exactly_its_commands_options_and_explains_each(name):
    section, real = SECTIONS[name], options_of(commands()[name])
    shared = explained(SECTIONS["Shared options"] + SECTIONS["Reading options"])
    assert set(re.findall(OPTION, usage(section))) == real
    assert real - explained(section) - shared == set()
    if name != "catch-my-feeling":  # its section speaks of all commands
        assert mentioned(section) - real == set()


@pytest.mark.parametrize("name", [name for name, command in commands().items() if command])
def test_a_usage_has_exactly_the_choices(name):
    text = usage(SECTIONS[name])
    shown = dict(re.findall(f"({OPTION}) ([^][\\s]+)", text))
    arguments = [set(word.strip("[]").split("|")) for word in text.split()]
    for parameter in commands()[name].params:
        if (choices := choices_of(parameter)) and isinstance(parameter, click.Option):
            assert set(shown[parameter.opts[0]].split("|")) == choices
        elif choices:
            assert choices in arguments


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_mentions_an_option_that_no_command_has(page):
    real = set().union(*map(options_of, commands().values()))
    assert mentioned(read(page)) - real == set()
