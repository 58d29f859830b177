"""What every model is, and the ways in which a call can go wrong."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.core.records import Reply, Trial
from pytest_longwof.core.settings import Effort, ModelSettings, Price
from pytest_longwof.guidance.guidance import Guidance
from pytest_longwof.prompts.prompt import guidance_prompt, task_prompt
from pytest_longwof.tasks.task import Task


class RetryError(UnscoredError):
    """A passing fault: the same request may well succeed later."""

    def __init__(self, message: str, *, wait: float | None = None, throttled: bool = False) -> None:
        super().__init__(message)
        self.wait = wait
        self.throttled = throttled


class StopRunError(UnscoredError):
    """A fault that every later request would meet too, such as a bad key."""


@dataclass(frozen=True, slots=True)
class Request:
    """One call. A model is to send `text`, and nothing else of the task."""

    trial: Trial
    task: Task
    prompt: str
    guidance: Guidance | None = None
    guidance_is_shared: bool = False
    """Other requests start with the same guidance, so a provider's cache pays."""
    effort: Effort | None = None
    """A wish: where the model refuses it, the nearest that it accepts is sent, or none."""
    is_attempt: bool = False
    """The task is to be done, not written about. Only then does an agent get its files."""
    pointer: str | None = None
    """What stands in the prompt for guidance that lies in an agent's workspace."""

    @property
    def text(self) -> str:
        return (self.pointer or guidance_prompt(self.guidance)) + self.prompt


class Model(ABC):
    """Making one is cheap and needs no key: a run may find all its replies stored."""

    is_bought = True
    """Whether a stored reply serves again. If not, the model is asked afresh in every run."""
    is_metered = True
    """Whether what it spends can be seen or estimated, so that a budget can hold."""
    most_in_flight: int | None = None

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings

    def identity(self) -> dict[str, Any]:
        """Return, as JSON data, all beside the request that decides the reply. Never a key."""
        return {"model": self.settings.model, **self.sampling()}

    def prompt(self, task: Task) -> str:
        """Return how a task is put to this model, under any condition."""
        return task_prompt(task)

    def attempt(self, request: Request) -> Request:
        """Return a request whose prompt starts from `prompt`, as an attempt at its task."""
        return replace(request, is_attempt=True)

    def given(self, request: Request) -> Any:
        """Return, as JSON data, what a request gives the model beside its text, if anything."""
        return None

    def sampling(self) -> dict[str, Any]:
        settings = self.settings
        chosen = {
            "temperature": settings.temperature,
            "top_p": settings.top_p,
            "max_tokens": settings.max_tokens,
            "reasoning_effort": settings.effort,
        }
        return {name: value for name, value in chosen.items() if value is not None} | settings.extra

    def price(self) -> Price | None:
        return self.settings.price

    def prepare(self) -> None:  # noqa: B027 (optional)
        """Get ready for requests, or raise LongwofError with what is missing. Buys nothing."""

    def admit(self, tasks: Iterable[Task]) -> None:  # noqa: B027 (optional)
        """After `prepare`, raise LongwofError if these tasks cannot be worked on. Buys nothing."""

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Make one attempt. Raise RetryError, StopRunError, or UnscoredError for this trial."""

    async def close(self) -> None:  # noqa: B027 (optional)
        """Release connections."""
