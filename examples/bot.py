"""Plays one game, always guessing a code that fits. It lists all codes, so keep the board small.

python3 examples/bot.py [URL of a server, or of a room to join]
"""

import itertools
import json
import random
import sys
import urllib.request
from collections import Counter
from collections.abc import Sequence
from typing import Any


def post(url: str, body: dict[str, Any]) -> Any:
    with urllib.request.urlopen(url, json.dumps(body).encode(), timeout=10) as reply:
        return json.load(reply)


def score(secret: Sequence[str], guess: Sequence[str]) -> tuple[int, int]:
    bul = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    return bul, (Counter(secret) & Counter(guess)).total() - bul


def await_start(game_url: str) -> Any:
    with urllib.request.urlopen(f"{game_url}/events", timeout=60) as events:
        states = (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
        return next(game for game in states if game["room_status"] != "waiting")


def play(address: str) -> bool:
    server, _, room = address.replace("/#/room/", "/rooms/").partition("/rooms/")
    if room:
        place = post(f"{server}/rooms/{room}/players", {"name": "Bot"})
        game = await_start(f"{server}/games/{place['game']['id']}")
    else:
        game = post(f"{server}/games", {})
    rules = game["rules"]
    codes = list(itertools.product(rules["colors"], repeat=rules["length"]))
    if not rules["repeats"]:
        codes = [code for code in codes if len(set(code)) == len(code)]
    if not rules["leading_zero"]:
        codes = [code for code in codes if code[0] != rules["colors"][0]]
    counts = 1 if rules["feedback"] == "bul" else 2
    for turn in range(1, rules["max_guesses"] + 1):
        guess = random.choice(codes)
        url = f"{server}/games/{game['id']}/guesses"
        result = post(url, {"guess": guess, "turn": turn})
        scored = (result["bul"], result["pgia"])
        print(f"{' '.join(guess)}: {scored[0]} bul, {scored[1]} pgia")
        if result["status"] == "won":
            return True
        codes = [
            code for code in codes if score(code, guess)[:counts] == scored[:counts]
        ]
    return False


if __name__ == "__main__":
    won = play(sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080")
    print("Won." if won else "Lost.")
    sys.exit(0 if won else 1)
