"""The plugin that `engine.verify` gives its pytest: run the listed deliverables, and no more."""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from pytest_longwof.core.records import Trial
from pytest_longwof.plugin.nodes import TRIAL_CHECK, TaskFolder
from pytest_longwof.plugin.tally import check_of


class Batch(msgspec.Struct, frozen=True):
    repeats: dict[str, int]
    """How many deliverables each task folder has."""
    stop_early: bool
    seconds: float | None


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--longwof-batch")


def pytest_configure(config: pytest.Config) -> None:
    batch = msgspec.json.decode(Path(config.getoption("longwof_batch")).read_bytes(), type=Batch)
    config.pluginmanager.register(_Narrowing(batch), "longwof-batch")


class _Narrowing:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._failed: set[Trial] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_directory(self, path: Path) -> Generator[None, object, object]:
        folder = yield
        if isinstance(folder, TaskFolder):
            folder.trials = folder.trials[: self._batch.repeats[str(path)]]
            manifest, seconds = folder.task.manifest, self._batch.seconds
            if seconds and seconds < manifest.limits.seconds:
                limits = msgspec.structs.replace(manifest.limits, seconds=seconds)
                manifest = msgspec.structs.replace(manifest, limits=limits)
                folder.task = replace(folder.task, manifest=manifest)
        return folder

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and (judged := check_of(report)) and judged[1].outcome == "failed":
            self._failed.add(judged[0])

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        check = item.stash.get(TRIAL_CHECK, None)
        if self._batch.stop_early and check and check.trial in self._failed:
            pytest.skip("the trial has failed already")
