"""Reading a station's layout.

A section is {"m": length, "W": [neighbours], "E": [neighbours], "signals": "", "E", "W" or "EW"}.
A section with two neighbours at one end is a set of points; they are listed normal first.
The signal "B3E" stands at the east end of section B3, and is for trains that leave it eastwards.
"""

OPPOSITE = {"E": "W", "W": "E"}


def signals(layout):
    """Each signal as (section, direction)."""
    return [(name, way) for name, section in layout.items() for way in section["signals"]]


def legs(layout, name):
    """{neighbour: "N" or "R"} for the two legs of a set of points; empty for plain track."""
    for way in "WE":
        if len(layout[name][way]) == 2:
            return dict(zip(layout[name][way], "NR", strict=True))
    return {}
