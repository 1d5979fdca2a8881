"""Checks a client that openapi-python-client made from the spec, by its types and at run time."""

import sys

from bul_pgia_client import Client
from bul_pgia_client.api.games import create_game, get_game, guess
from bul_pgia_client.api.solver import solve
from bul_pgia_client.models import (
    Advice,
    Game,
    GuessRequest,
    NewGame,
    ScoredGuess,
    SolveRequest,
)

client = Client(base_url=sys.argv[1])
game = create_game.sync(client=client, body=NewGame(secret=["r", "r", "b", "pi"]))
assert isinstance(game, Game)
guess.sync(game.id, client=client, body=GuessRequest(guess=["g", "g", "y", "y"]))
game = get_game.sync(game.id, client=client)
assert isinstance(game, Game)

turns = [ScoredGuess.from_dict(turn.to_dict()) for turn in game.guesses]
request = SolveRequest(rules=game.rules, guesses=turns)
advice = solve.sync(client=client, body=request)
assert isinstance(advice, Advice) and advice.candidate_count == 256

later = Game.from_dict(game.to_dict() | {"mode": "of a later release"})
assert later.mode == "of a later release"
