"""What a restarted game needs to carry on, as JSON. A rally that was under way is played again."""

from typing import Any

import numpy as np

from kinesync.world.court import Half
from kinesync.world.flight import Flight

from .game import Game


def snapshot(game: Game) -> dict[str, Any]:
    referee, lineup = game.referee, game.referee.lineup
    return {
        "teams": [[list(lineup.agents[half]), referee.points[half], referee.sets[half]] for half in Half],
        "stand_ins": dict(lineup.stand_ins),
        "serving": int(lineup.serving),
        "rally": referee.rally,
        "ball": game.ball.at.tolist(),
    }


def restore(game: Game, kept: dict[str, Any]) -> None:
    referee, lineup = game.referee, game.referee.lineup
    for half, (agents, points, sets) in zip(Half, kept["teams"], strict=True):
        lineup.agents[half], referee.points[half], referee.sets[half] = list(agents), points, sets
    lineup.stand_ins, lineup.serving = dict(kept["stand_ins"]), Half(kept["serving"])
    referee.rally = kept["rally"]
    game.ball = Flight(np.array(kept["ball"]), np.zeros(3))
