"""Checks the manual against the built program.

  guide FILE   follows one guide in an empty folder
  reference    the reference names every key of the schemas, and every command and flag
  links        every relative link and anchor leads somewhere

A guide is followed from top to bottom, by its fenced blocks:

- A block whose first line is a comment with only a path, such as `# rules/suite.yaml` or
  `// tests/sum.c`, is written to that file.
- Each line of an `sh` block is a command. It must exit with 0, or with N if its comment starts
  with `status N`. All commands start in the same folder, so a `cd` does not last.
- Any other block is left alone, and so is one right after a line `<!-- not run: REASON -->`.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

FENCED_BLOCK = re.compile(
    r"^(?P<not_run><!-- not run: .+ -->\n)?```(?P<language>\w*)\n(?P<text>(?s:.*?))^```$",
    re.MULTILINE,
)
FILE_COMMENT = re.compile(r"(?:#|//) ([\w./-]+\.\w+)\n")
STATUS_COMMENT = re.compile(r"\s# status (\d+)")
FLAG = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]*")


@dataclasses.dataclass
class Help:
    """What `assay COMMAND --help` lists."""

    command: str  # such as "assay baseline accept"
    flags: set[str]


def guide_environment(assay: Path, home: Path) -> dict[str, str]:
    """A new user's environment, in which `python3` is the Python that runs this check."""
    folders = [str(assay.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    (home / ".gitconfig").write_text("[user]\nname = A Reader\nemail = reader@example.com\n")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return {**inherited, "PATH": os.pathsep.join(folders), "HOME": str(home)}


def run_command(command: str, folder: Path, environment: dict[str, str]) -> str | None:
    """Runs one command of a guide, and returns what was wrong with its status, if anything."""
    print(f"$ {command}", flush=True)
    comment = STATUS_COMMENT.search(command)
    expected = int(comment[1]) if comment else 0
    status = subprocess.call(
        ["bash", "-e", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
    )
    return None if status == expected else f"status {status}, not {expected}: {command}"


def check_guide(guide: Path, assay: Path) -> Iterator[str]:
    """Stops at the first command that goes wrong, since the later ones build on it."""
    commands_run = 0
    with tempfile.TemporaryDirectory(prefix="assay-guide-") as temporary:
        home = Path(temporary)
        folder = home / "checks"
        folder.mkdir()
        environment = guide_environment(assay, home)
        for block in FENCED_BLOCK.finditer(guide.read_text(encoding="utf-8")):
            if block["not_run"]:
                continue
            if name := FILE_COMMENT.match(block["text"]):
                file = folder / name[1]
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(block["text"], encoding="utf-8")
            elif block["language"] == "sh":
                for command in block["text"].replace("\\\n", "").splitlines():
                    commands_run += 1
                    if problem := run_command(command, folder, environment):
                        yield f"{guide}: {problem}"
                        return
    if commands_run == 0:
        yield f"{guide}: it has no command to run"


def schema_keys(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        yield from node.get("properties", {})
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from schema_keys(child)


def read_help(assay: Path, words: list[str]) -> Iterator[Help]:
    """The help of a command and of all below it. An entry is a line indented by two blanks."""
    text = subprocess.check_output([str(assay), *words, "--help"], encoding="utf-8")
    entries = re.findall(r"^  (\S+)", text, re.MULTILINE)
    flags = {flag for entry in entries if entry.startswith("-") for flag in entry.split(",")}
    yield Help(" ".join(["assay", *words]), flags)
    for entry in entries:
        if re.fullmatch(r"[a-z][a-z-]*", entry):
            yield from read_help(assay, [*words, entry])


def sections(page: Path) -> dict[str, str]:
    """The text under each heading of the first two levels, by its title without backticks."""
    parts = re.split(r"^##? (.+)$", prose(page), flags=re.MULTILINE)
    return {title.replace("`", ""): text for title, text in zip(parts[1::2], parts[2::2])}


def check_keys(root: Path) -> Iterator[str]:
    """A key must stand in the first cell of a table's row."""
    page = root / "docs/reference/keys.md"
    first_cells = " ".join(re.findall(r"^\|([^|]*)\|", prose(page), re.MULTILINE))
    named = set(re.findall(r"`(\w+)[`:]", first_cells))
    schemas = sorted(root.glob("schema/*.json"))
    if not schemas:
        yield f"{root}/schema has no schemas"
    for schema in schemas:
        for key in sorted(set(schema_keys(json.loads(schema.read_bytes()))) - named):
            yield f"{page}: no row for the key '{key}' of {schema.name}"


def check_commands(root: Path, assay: Path) -> Iterator[str]:
    """A flag must stand under its own command's heading, unless every command takes it."""
    page = root / "docs/reference/commands.md"
    texts = sections(page)
    program, *commands = read_help(assay, [])
    if not commands:
        yield "assay --help lists no commands in a form that this check can read"
    for flag in sorted(program.flags - set(FLAG.findall(texts["Commands"]))):
        yield f"{page}: the opening lacks {flag}"
    for entry in commands:
        if entry.command not in texts:
            yield f"{page}: no heading for '{entry.command}'"
            continue
        for flag in sorted(entry.flags - program.flags - set(FLAG.findall(texts[entry.command]))):
            yield f"{page}: '{entry.command}' lacks {flag}"


def prose(page: Path) -> str:
    return FENCED_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives a page's headings. A repeated one gets -1, -2 and so on."""
    found: set[str] = set()
    for title in re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE):
        plain = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        anchor, repeats = plain, 0
        while anchor in found:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        found.add(anchor)
    return found


def check_links(root: Path) -> Iterator[str]:
    for page in sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")]):
        without_code = re.sub(r"`[^`\n]*`", "", prose(page))
        for link in re.findall(r"\]\(([^)\s]+)\)", without_code):
            if re.match(r"[a-z]+:", link):
                continue
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page}: no such file: {link}"
            elif anchor and anchor not in anchors(target):
                yield f"{page}: no such heading: {link}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("assay", type=Path, help="the built program")
    checks = parser.add_subparsers(dest="check", required=True)
    checks.add_parser("guide").add_argument("file", type=Path)
    checks.add_parser("reference")
    checks.add_parser("links")
    arguments = parser.parse_args()
    root = Path(__file__).resolve().parents[2]
    assay = arguments.assay.resolve()

    if arguments.check == "guide":
        problems = list(check_guide(arguments.file, assay))
    elif arguments.check == "reference":
        problems = [*check_keys(root), *check_commands(root, assay)]
    else:
        problems = list(check_links(root))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
