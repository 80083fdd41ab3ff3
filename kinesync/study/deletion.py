"""What to tell whoever deletes a participant, before they do."""

from .donors import recipients
from .store import Store
from .visit import Visit


def consequences(store: Store, visit: Visit) -> list[str]:
    recordings = len(list(visit.folder.glob("*.mcap")))
    said = [
        f"This deletes the answers, notes and {recordings} recording{'s' * (recordings != 1)} "
        f"of '{visit.participant}' for good."
    ]
    if any(store.results.glob("*")):
        said.append(f"It also deletes all in {store.results}. The results can be made again.")
    if others := recipients(store, visit):
        names = ", ".join(f"'{other.participant}'" for other in others)
        said.append(
            f"The agent of this visit was replayed to {names}. Those recordings stay, "
            "and hold how the agent moved with this participant."
        )
    return said
