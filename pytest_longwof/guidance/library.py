"""Find the guidance that a condition gives a task."""

from functools import cache
from pathlib import Path
from typing import Literal

from pytest_longwof.core.errors import LongwofError, suggest
from pytest_longwof.core.options import Options
from pytest_longwof.core.records import GuidanceOrigin
from pytest_longwof.guidance import conditions
from pytest_longwof.guidance.genes import author_of, gene_text, read_gene
from pytest_longwof.guidance.guidance import Guidance, MissingGuidanceError
from pytest_longwof.guidance.skills import read_skill
from pytest_longwof.tasks.task import Task

Scope = Literal["task", "family", "shared"]


class Library:
    """The Skills and Genes of a run. Each file is read once."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._entries = cache(_entries)
        self._loose = cache(lambda at: {_plain(n): p for n, p in self._entries(at).items()})
        self._skill = cache(read_skill)
        self._gene = cache(read_gene)
        self._home = cache(self._find_home)

    def skills_folder(self, task: Task) -> Path:
        return self._options.skills or self._home(task.path.parent) / "skills"

    def genes_folder(self, task: Task) -> Path:
        return self._options.genes or self._home(task.path.parent) / "genes"

    def authors(self, task: Task) -> list[str]:
        return [p.name for p in self._entries(self.genes_folder(task)).values() if p.is_dir()]

    def guidance(self, task: Task, model: str, condition: str) -> Guidance | None:
        """Return None for `no_context`; raise MissingGuidanceError where there is none to give."""
        if condition == conditions.NO_CONTEXT:
            return None
        if condition == conditions.WITH_SKILL:
            return self._skills_for(task)
        return self._gene_for(task, self._author(task, model, condition))

    def all_guidance(self, task: Task) -> list[Path]:
        """Return the Skill folders and every author's Gene files that are there for a task."""
        own = [name for name, _ in _own_names(task)]
        skills = (self._find(self.skills_folder(task), n) for n in (*task.manifest.skills, *own))
        folders = [self.genes_folder(task) / author for author in self.authors(task)]
        genes = (self._find(folder, f"{name}.json") for folder in folders for name in own)
        return list(dict.fromkeys(filter(None, (*skills, *genes))))

    def _find_home(self, folder: Path) -> Path:
        """Guidance lies beside the task root, unless tasks elsewhere have their own above them."""
        root = self._options.task_root
        if not folder.is_relative_to(root):
            for above in (folder, *folder.parents):
                if (above / "skills").is_dir() or (above / "genes").is_dir():
                    return above
        return root.parent

    def _find(self, folder: Path, name: str) -> Path | None:
        return self._entries(folder).get(name) or self._loose(folder).get(_plain(name))

    def _skills_for(self, task: Task) -> Guidance:
        folder = self.skills_folder(task)
        names: tuple[str, ...] = task.manifest.skills
        scope: Scope = "shared"
        if not names:
            own = (each for each in _own_names(task) if self._find(folder, each[0]))
            name, scope = next(own, (task.id, "task"))
            names = (name,)
        found = [(path := self._find(folder, name)) and self._skill(path) for name in names]
        skills = [skill for skill in found if skill]
        if len(skills) < len(names):
            which = names[found.index(None)] if scope == "shared" else "<task id or family>"
            raise MissingGuidanceError(f"no Skill: write {folder / which / 'SKILL.md'}")
        return Guidance(
            text="\n\n".join(f"<skill>\n{skill.text}\n</skill>" for skill in skills),
            origin=GuidanceOrigin("skill", names, scope),
            paths=tuple(skill.folder for skill in skills),
            left_out=tuple(path for skill in skills for path in skill.left_out),
        )

    def _author(self, task: Task, model: str, condition: str) -> str:
        folder, authors = self.genes_folder(task), self.authors(task)
        named = conditions.named_author(condition)
        if not named and not authors:
            raise MissingGuidanceError(f"no Gene: write {folder / '<author>' / '<task id>.json'}")
        if not named and len(authors) == 1:
            return authors[0]
        if (found := self._find(folder, named or author_of(model))) and found.is_dir():
            return found.name
        choices = [f"{conditions.WITH_GENE}_{author}" for author in authors]
        if named:
            remedy = suggest(condition, choices) if choices else "Add that folder."
            raise LongwofError(f"unknown condition '{condition}': no {folder / named}. {remedy}")
        raise LongwofError(
            f"with_gene is ambiguous: {folder} has several authors, and none is {model}. "
            f"Use one of: {', '.join(choices)}."
        )

    def _gene_for(self, task: Task, author: str) -> Guidance:
        folder = self.genes_folder(task) / author
        for name, scope in _own_names(task):
            if path := self._find(folder, f"{name}.json"):
                gene = self._gene(path)
                effort = (gene.rounds, gene.tokens, gene.cost_usd)
                origin = GuidanceOrigin("gene", (name,), scope, author, gene.source, *effort)
                return Guidance(f"<gene>\n{gene_text(gene)}\n</gene>", origin, (path,))
        raise MissingGuidanceError(f"no Gene: write {folder / '<task id or family>.json'}")


def _own_names(task: Task) -> list[tuple[str, Scope]]:
    if task.manifest.family == task.id:  # what stands under this name serves its siblings too
        return [(task.id, "family")]
    return [(task.id, "task"), (task.family, "family")]


def _plain(name: str) -> str:
    """Agent Skills are named in lower case with hyphens, where task ids often have `_`."""
    return name.lower().replace("_", "-")


def _entries(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {path.name: path for path in paths if not path.name.startswith((".", "__"))}
