"""Small pieces of the sentences that describe a table."""

from collections.abc import Iterable

SHOWN = 5
LONGEST = 60


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    return f"“{text if len(text) <= LONGEST else text[:LONGEST] + '…'}”"


def listed(names: Iterable[str]) -> str:
    """“a”, “b” and “c”. A long list ends in a count."""
    everything = list(names)
    parts = [quoted(name) for name in everything[:SHOWN]]
    if len(everything) > SHOWN:
        parts.append(f"{len(everything) - SHOWN:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
