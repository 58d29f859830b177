"""What every pytest run loads. It decides whether tasks are asked for, and else costs nothing."""

from collections.abc import Generator
from pathlib import Path

import pytest

from pytest_longwof.core.flags import FLAGS
from pytest_longwof.core.project import INI_NAME
from pytest_longwof.plugin import arguments, hookspec
from pytest_longwof.tasks.folders import is_task


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    if not hasattr(pluginmanager.hook, "pytest_longwof_model"):
        pluginmanager.add_hookspecs(hookspec)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("longwof", "longwof (write folders as --longwof-run=DIR, with =)")
    for name, flag in FLAGS.items():
        action = "append" if flag.many else "store"
        group.addoption(f"--longwof-{name}", action=action, metavar=flag.metavar, help=flag.help)
    parser.addini(INI_NAME, "the task root (default: tasks)")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser
) -> Generator[None]:
    arguments.refuse_untrusted_paths(early_config)
    arguments.refuse_lost_ini(early_config)
    yield
    arguments.add_short_condition(parser)  # last, to see whether a conftest has taken it


def pytest_configure(config: pytest.Config) -> None:
    if not config.getoption("help") and arguments.asks_for_tasks(config):
        from pytest_longwof.plugin.activation import activate

        activate(config)
    else:
        config.pluginmanager.register(_NoTasks(), "longwof-idle")


class _NoTasks:
    """Keeps pytest from taking verifiers for ordinary tests."""

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return is_task(collection_path) or None
