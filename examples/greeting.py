"""A further thing for volleyball players to do.

Run: kinesync run volleyball --set "decision.interactions=[examples/greeting.py:Greet]"
"""

from kinesync.messages import Match
from kinesync_modules.decision.volleyball import Interaction, Player


class Greet(Interaction):
    """Between rallies, waves once at each person whom it sees nearby."""

    reason = "greets a person"

    def __init__(self) -> None:
        self.greeted: set[str] = set()
        self.person, self.until = "", 0.0

    def urgency(self, player: Player) -> float:
        if player.match.phase == Match.PHASE_RALLY:
            return 0.0
        return 0.5 if player.now < self.until or self.strangers(player) else 0.0

    def act(self, player: Player) -> None:
        if player.now >= self.until:
            self.person, self.until = self.strangers(player)[0], player.now + 2
            self.greeted.add(self.person)
        if spot := player.others.get(self.person):
            player.look_at((spot[0], 1.6, spot[1]))
        player.perform("wave")

    def strangers(self, player: Player) -> list[str]:
        near = (body for body, spot in player.others.items() if player.distance_to(spot) < 8)
        return [body for body in near if body in player.people - self.greeted]
