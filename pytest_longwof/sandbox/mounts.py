"""Which parts of the host a bubblewrap job sees, as arguments for bwrap."""

import functools
import os
import site
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from pytest_longwof.sandbox import interpreter

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store", "gnu/store")
_ETC = ("ld.so.cache", "alternatives", "fonts", "java*", "R", "matplotlibrc")
_ETC_FOR_NETWORK = (
    *("resolv.conf", "hosts", "nsswitch.conf"),
    *("ssl/certs", "ssl/cert.pem", "ca-certificates", "pki/tls/certs", "pki/ca-trust"),
)
# Never a whole prefix: it may be the checkout or home, and pip.conf lies in it.
_OF_A_PREFIX = ("bin", "lib", "lib64", "include", "share", "pyvenv.cfg")


def arguments(hide: Sequence[Path], network: bool, show: Sequence[Path] = ()) -> list[str]:
    """Show the system and this Python read-only, and cover what must not be seen inside them."""
    granted = tuple(_granted(show, hide).items()) if show else ()
    return list(_arguments(_hidden(hide), network, granted))


@functools.lru_cache(maxsize=32)
def _arguments(
    hidden: frozenset[str], network: bool, granted: tuple[tuple[Path, Path], ...]
) -> tuple[str, ...]:
    shown, links = _shown(network)
    shown = dict(granted) | shown
    covers = {
        place / folder.relative_to(source)
        for folder in map(Path, hidden)
        for place, source in shown.items()
        if _within(folder, source) and folder != source
    }
    result: list[str] = []
    mounted: list[Path] = []
    made = {Path("/")}
    # Parents come first, so a virtual environment shows again inside a covered checkout.
    for place in sorted({*shown, *links, *covers}):
        above = next((other for other in reversed(mounted) if _within(place, other)), None)
        in_sight = above is not None and above not in covers
        if in_sight != (place in covers):
            continue
        if not in_sight:
            # bwrap would make these for their owner only, and the job may be another user.
            for parent in reversed(place.parents):
                if parent not in made and not (above and _within(above, parent)):
                    made.add(parent)
                    result += ["--dir", str(parent)]
        if place in covers:
            result += ["--tmpfs", str(place)]
        elif place in links:
            result += ["--symlink", str(links[place]), str(place)]
        else:
            result += ["--ro-bind", str(shown[place]), str(place)]
        mounted.append(place)
    for place in covers.intersection(mounted):
        result += ["--remount-ro", str(place)]
    return tuple(result)


def _within(path: Path, folder: Path) -> bool:
    return path.parts[: len(folder.parts)] == folder.parts


def _granted(show: Sequence[Path], hide: Sequence[Path]) -> dict[Path, Path]:
    """Return the places of `show` with their sources. Links in a folder may use its real path."""
    hidden = [folder.resolve() for folder in hide]
    return {
        place: source
        for folder in show
        if not any(_within(folder.resolve(), other) for other in hidden)
        for source in [folder.resolve()]
        for place in (Path(os.path.abspath(folder)), source)
    }


def _hidden(hide: Iterable[Path]) -> frozenset[str]:
    folders = [*hide, Path(os.path.expanduser("~"))]
    here = Path.cwd()
    marks = (".git", "pyproject.toml")
    checkouts = (p for p in (here, *here.parents) if any(os.path.exists(p / m) for m in marks))
    if checkout := next(checkouts, None):
        folders.append(checkout)
    return frozenset(os.path.realpath(folder) for folder in folders if os.path.isdir(folder))


@functools.cache
def _shown(network: bool) -> tuple[dict[Path, Path], dict[Path, Path]]:
    """Return the places to bind with their sources, and the links to make with their targets."""
    places = [Path("/", name) for name in _SYSTEM]
    for pattern in (*_ETC, *(_ETC_FOR_NETWORK if network else ())):
        places += Path("/etc").glob(pattern)
    for prefix in map(Path, {sys.prefix, sys.base_prefix, sys.base_exec_prefix}):
        places += [root / name for root in {prefix, prefix.resolve()} for name in _OF_A_PREFIX]
    if interpreter.user_site():
        places.append(Path(site.getusersitepackages()))
    shown = {place: place.resolve() for place in places if os.path.exists(place)}
    # A link is cheaper than a mount, where its target is in sight anyway.
    real = [place for place, source in shown.items() if place == source]
    links = {
        place: source
        for place, source in shown.items()
        if place != source and any(_within(source, other) for other in real)
    }
    hop = Path(sys.executable)
    while hop.is_symlink():
        links[hop] = hop.resolve()
        hop = Path(os.path.normpath(hop.parent / hop.readlink()))
    return {place: source for place, source in shown.items() if place not in links}, links
